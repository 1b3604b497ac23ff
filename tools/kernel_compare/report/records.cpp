#include "kernel_compare/report/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/table_writer.hpp"
#include "options/command_line.hpp"

namespace clsift::compare {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

std::optional<double> unless_null(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

Json job_record(const Race& race) {
  return {{"device", race.device}, {"op", race.op},       {"job", race.job},
          {"sweep", race.sweep},   {"point", race.point}, {"line", race.line}};
}

Json result_record(const Race& race, const Result& result) {
  const Timing time = result.kernel.value_or(Timing{});
  const auto if_timed = [&](double value) { return result.kernel ? Json(value) : Json(); };
  Json record = job_record(race);
  record["variant"] = result.variant;
  record["settings"] = result.settings;
  record["shape"] = result.shape;
  record["dtype"] = race.dtype;
  record["job_class"] = race.job_class;
  record["slice"] = result.slice;
  record["correct"] = result.correct;
  record["checked"] = result.checked;
  record["fault"] = result.fault;
  record["chosen"] = result.chosen;
  record["compile_seconds"] = result.compile_seconds;
  record["kernel_seconds"] = if_timed(time.median);
  record["kernel_seconds_low"] = if_timed(time.low);
  record["kernel_seconds_high"] = if_timed(time.high);
  record["repeats"] = time.repeats;
  record["transfer_seconds"] = or_null(race.transfer_seconds);
  record["total_seconds"] = or_null(result.total_seconds);
  record["unit"] = race.unit;
  record["items"] = result.items;
  record["items_per_second"] = result.kernel ? Json(result.items_per_second()) : Json();
  record["textbook"] = race.textbook;
  record["speedup"] = or_null(race.speedup(result));
  record["bytes"] = result.bytes;
  record["copy_bytes_per_second"] = race.copy_bytes_per_second;
  record["copy_share"] = or_null(race.copy_share(result));
  record["fits_cache"] = race.fits_cache;
  record["workspace_bytes"] = result.workspace_bytes;
  record["kernel"] = result.kernel_name;
  record["user_kernel"] = result.is_users;
  return record;
}

// The race that `record` belongs to; it is added if it is new.
Race& race_of(const Json& record, Run& run) {
  const Race race = {.device = record.at("device"),
                     .op = record.at("op"),
                     .job = record.at("job"),
                     .sweep = record.at("sweep"),
                     .point = record.at("point"),
                     .line = record.at("line")};
  const auto known = std::find_if(run.races.begin(), run.races.end(), [&](const Race& other) {
    return other.device == race.device && other.job == race.job && other.sweep == race.sweep &&
           other.line == race.line;
  });
  return known == run.races.end() ? run.races.emplace_back(race) : *known;
}

// A run that was saved without the field names such a kernel by its file.
bool is_users(const Json& record) {
  return record.value("user_kernel", record.at("variant").get<std::string>().ends_with(".cl"));
}

void read_result(const Json& record, Race& race) {
  race.dtype = record.at("dtype");
  race.job_class = record.at("job_class");
  race.unit = record.at("unit");
  race.textbook = record.at("textbook");
  race.copy_bytes_per_second = record.at("copy_bytes_per_second");
  race.transfer_seconds = unless_null(record.at("transfer_seconds"));
  race.fits_cache = record.at("fits_cache");
  Result result = {.variant = record.at("variant"),
                   .settings = record.at("settings"),
                   .shape = record.at("shape"),
                   .slice = record.at("slice"),
                   .correct = record.at("correct"),
                   .checked = record.at("checked"),
                   .fault = record.at("fault"),
                   .chosen = record.at("chosen"),
                   .compile_seconds = record.at("compile_seconds"),
                   .total_seconds = unless_null(record.at("total_seconds")),
                   .items = record.at("items"),
                   .bytes = record.at("bytes"),
                   .workspace_bytes = record.at("workspace_bytes"),
                   .kernel_name = record.value("kernel", ""),
                   .is_users = is_users(record)};
  if (const auto median = unless_null(record.at("kernel_seconds"))) {
    result.kernel = {*median, record.at("kernel_seconds_low"), record.at("kernel_seconds_high"),
                     record.at("repeats")};
  }
  race.results.push_back(result);
}

std::string dump(const Json& json, int indent) {
  // A device's or a file's name need not be UTF-8.
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string csv_cell(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_array())
    return fmt::format("{}", fmt::join(value.get<std::vector<std::int64_t>>(), "x"));
  return value.is_string() ? io::as_text_cell(value.get<std::string>()) : dump(value, -1);
}

}  // namespace

std::string to_json(const Run& run) {
  Json json = {{"version", kFormatVersion},
               {"clsift", run.library_version},
               {"devices", Json::array()},
               {"results", Json::array()},
               {"skipped", Json::array()}};
  for (const DeviceSummary& device : run.devices) {
    json["devices"].push_back({{"name", device.name},
                               {"kind", device.kind},
                               {"platform", device.platform},
                               {"driver", device.driver},
                               {"compute_units", device.compute_units},
                               {"copy_bytes_per_second", device.copy_bytes_per_second}});
  }
  for (const Race& race : run.races) {
    for (const Result& result : race.results)
      json["results"].push_back(result_record(race, result));
    for (const Skipped& skipped : race.skipped) {
      Json record = job_record(race);
      record["variant"] = skipped.variant;
      record["reason"] = skipped.reason;
      record["failed"] = skipped.failed;
      record["user_kernel"] = skipped.is_users;
      json["skipped"].push_back(record);
    }
  }
  return dump(json, 2) + "\n";
}

std::string to_csv(const Run& run) {
  std::string text;
  const Json headings = result_record({}, {});
  for (const auto& field : headings.items()) text += field.key() + ",";
  text.back() = '\n';
  for (const Race& race : run.races) {
    for (const Result& result : race.results) {
      for (const Json& value : result_record(race, result)) text += csv_cell(value) + ",";
      text.back() = '\n';
    }
  }
  return text;
}

Run from_json(std::string_view text, const std::string& name) try {
  const Json json = Json::parse(text);
  if (json.at("version") != kFormatVersion) {
    options::wrong_call(fmt::format("{} has version {}; this kernel-compare reads version {}", name,
                                    dump(json.at("version"), -1), kFormatVersion));
  }
  Run run = {.library_version = json.at("clsift")};
  for (const Json& device : json.at("devices")) {
    run.devices.push_back({device.at("name"), device.at("kind"), device.at("platform"),
                           device.at("driver"), device.at("compute_units"),
                           device.at("copy_bytes_per_second")});
  }
  for (const Json& record : json.at("results")) read_result(record, race_of(record, run));
  for (const Json& record : json.at("skipped")) {
    race_of(record, run)
        .skipped.push_back(
            {record.at("variant"), record.at("reason"), record.at("failed"), is_users(record)});
  }
  return run;
} catch (const Json::exception& error) {
  options::wrong_call(
      fmt::format("{} is not the output of kernel-compare --json: {}", name, error.what()));
}

}  // namespace clsift::compare
