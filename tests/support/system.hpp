// What the tests do differently on each system.
#pragma once

#include <string>

namespace clsift::test {

void set_environment(const char* name, const std::string& value);

// False if the threads that a driver starts should have got small stacks, and did not.
bool has_set_stacks();

}  // namespace clsift::test
