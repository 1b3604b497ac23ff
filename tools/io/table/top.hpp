// Tells the rows at the top of a table from its title, its names and its units. A line that may be
// a row joins the body, where a bad cell is refused, so that no sample is lost in silence.
#pragma once

#include "io/table/form.hpp"

namespace clsift::io {

// Below a header that is known.
void find_body(const Source& source, Form& form);

// With no name to look for, the header is the line above the rows, if that looks like one.
void find_header_and_body(const Source& source, Form& form);

}  // namespace clsift::io
