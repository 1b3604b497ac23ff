#include "io/table/words.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "io/number.hpp"

namespace clsift::io {
namespace {

// Each list has a space before and after every word.
constexpr std::string_view kUnitSymbols =
    " m g s A K V W N J C F H T S L l t h d Pa Hz Wh Ah VA eV Jy pc Gy Sv Bq mol bar rad ohm Ohm ";
constexpr std::string_view kUnitWords =
    " a.u. adu amp amps arb au avg bpm celsius count counts cps day days db dbm deg degc degf "
    "degree "
    "degrees eur feet ft gbp hour hours hr in kelvin knots kt lb lsb lux mag max mean meter meters "
    "metre metres min minutes mmhg mph ntu percent ph pixel pixels ppb ppm psi psu px raw rh rpm "
    "sec "
    "second seconds smp unit units usd utc volt volts watt watts year years yr ";
constexpr std::string_view kFailures =
    " bad bdl err error fail failed failure fault invalid lod loq missing nd nil no nodata none "
    "off "
    "offline ol open over overflow overload overrange ovf ovl ovr sat timeout under underflow "
    "unknown ";
constexpr std::string_view kTotals =
    " average gesamt mean subtotal sum summe totaal total totale totals ";
constexpr std::string_view kStatistics = " avg count max maximum median min minimum sd std stdev ";

bool is_listed(std::string_view word, std::string_view list) {
  return !has_space(word) && list.find(' ' + std::string(word) + ' ') != list.npos;
}

// The first run of letters.
std::string_view first_word(std::string_view text) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  const auto start = std::ranges::find_if(text, is_letter);
  return {start, std::find_if_not(start, text.end(), is_letter)};
}

}  // namespace

bool is_unit(std::string_view word) {
  const bool is_rule = word.size() > 3 && word.find_first_not_of("-=_+") == word.npos;
  // The degree sign and the micro sign end in the same byte in UTF-8 as in Latin-1.
  const auto holds = [&](std::string_view sign) { return word.find(sign) != word.npos; };
  const bool has_sign =
      word.find_first_of("([/%^$") != word.npos ||
      std::ranges::any_of(std::array{"\xb0", "\xb5", "μ", "Ω", "²", "³", "‰", "Å", "€", "£"},
                          holds);
  // The N of N.A. is no newton.
  const std::string_view symbol = holds(".") ? word : first_word(word);
  const bool has_prefix = symbol.find_first_of("fpnumcdhkMGT") == 0;
  return is_rule || has_sign || is_listed(symbol, kUnitSymbols) ||
         (has_prefix && is_listed(symbol.substr(1), kUnitSymbols)) ||
         is_listed(lower_case(symbol), kUnitWords);
}

bool tells_of_failure(std::string_view word) {
  // Such as <0.5, or "about 1.5".
  const std::string_view last = word.substr(word.rfind(' ') + 1);
  const bool is_rough = (word.find_first_of("<>~") == 0 && is_digit(word.back())) ||
                        (last.find('.') != last.npos && parse_number<double>(last, false));
  return is_rough || word.starts_with("###") || equal_in_any_case(word, "n/d") ||
         is_listed(lower_case(first_word(word)), kFailures);
}

bool names_a_total(std::string_view label, bool may_go_on) {
  const std::string text = lower_case(label.substr(0, label.find(':')));
  return text == "grand total" ||
         is_listed(may_go_on ? text.substr(0, text.find(' ')) : text, kTotals);
}

bool names_a_statistic(std::string_view label) {
  return is_listed(lower_case(label.substr(0, label.find(':'))), kStatistics);
}

}  // namespace clsift::io
