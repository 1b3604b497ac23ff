// Refuses a table whose first lines can be read in two ways.
#pragma once

#include "io/table/form.hpp"

namespace clsift::io {

// For a table with no header: its first row may be one, of numbers.
void check_first_row(const Source& source, const Form& form);

// A first row with a label and no values may be a padded title, or pandas' name for its index.
void check_for_lone_label(const Source& source, const Form& form);

// For a table with no header: as R writes one, the names may lack the first column.
void check_for_row_numbers(const Source& source, const Form& form);

// For a table with more cells than names: its separators may be marks within numbers.
void check_for_cut_numbers(const Source& source, const Form& form);

}  // namespace clsift::io
