# Writes OUTPUT, a source file whose function FUNCTION returns the text of FILES, named from ROOT.
set(entries "")
foreach(file IN LISTS FILES)
  file(READ "${file}" text)
  file(RELATIVE_PATH name "${ROOT}" "${file}")
  # MSVC takes no literal of over 16,380 bytes, but joins shorter ones.
  string(LENGTH "${text}" length)
  set(literals "")
  foreach(start RANGE 0 ${length} 16000)
    string(SUBSTRING "${text}" ${start} 16000 part)
    string(APPEND literals " R\"embedded(${part})embedded\"sv")
  endforeach()
  string(APPEND entries "    EmbeddedFile{\"${name}\"sv,${literals}},\n")
endforeach()
list(LENGTH FILES count)
file(WRITE "${OUTPUT}" "#include <array>

#include \"runtime/programs/sources.hpp\"

namespace clsift::core {

std::span<const EmbeddedFile> ${FUNCTION}() {
  using namespace std::literals;
  static constexpr std::array<EmbeddedFile, ${count}> kFiles{
${entries}  };
  return kFiles;
}

}  // namespace clsift::core
")
