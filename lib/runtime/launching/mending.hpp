// Two launchers, of which the second does what the first could not.
#pragma once

#include <algorithm>

#include "runtime/launching/launcher.hpp"

namespace clsift::core {

// The first marks in a buffer of bytes what it leaves. Both find that buffer as array `id`.
inline std::unique_ptr<Launcher> mended(std::unique_ptr<Launcher> first,
                                        std::unique_ptr<Launcher> second, int id,
                                        std::int64_t marks) {
  const std::int64_t words = ceil_div(marks, 4);
  Workspace parts(4 * words);
  const std::int64_t scratch =
      parts.add(std::max(first->workspace().bytes(), second->workspace().bytes()));
  return launcher_of(parts, [=, first = std::move(first), second = std::move(second)](
                                Chain& chain, Buffers buffers, DeviceMem workspace) {
    buffers[id] = workspace;
    chain.fill(workspace, words, std::uint32_t{0});
    first->enqueue(chain, buffers, workspace + scratch);
    second->enqueue(chain, buffers, workspace + scratch);
  });
}

}  // namespace clsift::core
