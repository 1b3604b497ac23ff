// What the words among a table's numbers usually mean.
#pragma once

#include <string_view>

namespace clsift::io {

// As prose has, and most names do not.
inline bool has_space(std::string_view text) { return text.find(' ') != text.npos; }

// Such as mV, [m/s] or counts; or a rule of dashes, which stands where units do.
bool is_unit(std::string_view word);

// Such as ERR or offline, which instruments write in place of a reading.
bool tells_of_failure(std::string_view word);

// Such as "Total:". With `may_go_on`, "Total for March" too.
bool names_a_total(std::string_view label, bool may_go_on);

// Such as "Max", which may as well be a sample's label.
bool names_a_statistic(std::string_view label);

}  // namespace clsift::io
