// Where the header ends and the data starts. Each sets the form's body, and may add doubts.
#pragma once

#include "io/table/form.hpp"

namespace clsift::io {

// With no name to look for: the header is the line above the data, if that looks like one.
void guess_header(TableForm& form);

// Below a header that was found by its names.
void skip_units(TableForm& form);

// Below the line of --header, where the sample starts.
void skip_to_data(TableForm& form);

}  // namespace clsift::io
