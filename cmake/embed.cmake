# Writes OUTPUT, a source file whose function FUNCTION returns the text of FILES, named from ROOT.
set(entries "")
foreach(file IN LISTS FILES)
  file(READ "${file}" text)
  file(RELATIVE_PATH name "${ROOT}" "${file}")
  string(APPEND entries "    EmbeddedFile{\"${name}\"sv, R\"embedded(${text})embedded\"sv},\n")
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
