// doctest's main, with a listener that lets no case pass unseen.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <sstream>

#include "support/skip.hpp"

namespace {

class UncheckedCases : public doctest::IReporter {
 public:
  explicit UncheckedCases(const doctest::ContextOptions& options) : out_(*options.cout) {}

  void test_case_start(const doctest::TestCaseData& test) override { name_ = test.m_name; }

  void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
    const bool passed_unchecked = stats.testCaseSuccess && stats.numAssertsCurrentTest == 0;
    const std::set<std::string> needs = clsift::test::take_unmet_needs();
    for (const std::string& need : needs) {
      lines_ << "SKIPPED" << (passed_unchecked ? "" : " in part") << ", for lack of " << need
             << ": " << name_ << '\n';
    }
    if (!passed_unchecked) return;
    if (needs.empty()) lines_ << "FAILED, since it asserts nothing: " << name_ << '\n';
    ++(needs.empty() ? failed_ : skipped_);
  }

  // doctest cannot skip a case that has started. But listeners run before it prints its totals, and
  // those decide the exit status.
  void test_run_end(const doctest::TestRunStats& stats) override {
    auto& totals = const_cast<doctest::TestRunStats&>(stats);
    totals.numTestCasesPassingFilters -= skipped_;
    totals.numTestCasesFailed += failed_;
    out_ << lines_.str();
  }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_exception(const doctest::TestCaseException&) override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData&) override {}
  void log_message(const doctest::MessageData&) override {}

 private:
  std::ostream& out_;
  std::ostringstream lines_;
  std::string name_;
  unsigned skipped_ = 0;
  unsigned failed_ = 0;
};

REGISTER_LISTENER("unchecked-cases", 0, UncheckedCases);

}  // namespace
