#include "runtime/context_settings.hpp"

#include <algorithm>

#include "runtime/environment.hpp"
#include "runtime/files.hpp"

namespace clsift::core {
namespace {

// Only a file that somebody named is missed.
std::string tuning_file_of(const clsift_context_options& options) {
  if (options.tuning_file != nullptr) return options.tuning_file;
  const std::string path = default_tuning_file();
  return !environment("CLSIFT_TUNING_FILE").empty() || file_exists(path) ? path : "";
}

}  // namespace

void Warnings::add(const std::string& warning) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::count(all_, warning) == 0) all_.push_back(warning);
  count_ = all_.size();
}

const char* Warnings::at(std::size_t index) const {
  if (index >= count_) return nullptr;
  const std::lock_guard lock(mutex_);
  return all_[index].c_str();
}

ContextSettings::ContextSettings(const clsift_context_options& options)
    : device(text_of(options.device)),
      queue(options.queue),
      max_memory(static_cast<std::int64_t>(std::min<std::uint64_t>(options.max_memory, INT64_MAX))),
      threads(threads_for(options.threads)),
      cache_dir(options.cache_dir != nullptr ? options.cache_dir : default_cache_dir()),
      tuning_file(tuning_file_of(options)),
      progress(options.progress),
      progress_data(options.progress_data) {
  if (queue != nullptr && options.device != nullptr)
    reject("device", " and queue are both set; a queue has its own device");
}

}  // namespace clsift::core
