#pragma once

#include <appl/host.hpp>
#include <set>

#include "runtime/host/media/tex/digits.hpp"
#include "runtime/host/media/tex/terms.hpp"

namespace appl::tex {

/// Sets formulas, and keeps them in memory and in the user's cache. Starting TeX costs as much as
/// some dozens of formulas, so each run also sets those that are expected.
class Formulas {
public:
  /// Shapes words that TeX's fonts lack, or throws Failure.
  using Shaper = std::function<TextOutline(const TextRequest&)>;

  Formulas(Host& host, Shaper shape) : host_(host), shape_(std::move(shape)) {}

  void expect(std::string tex);
  /// Throws Failure.
  std::shared_ptr<const Formula> get(const FormulaRequest& request);

private:
  /// A formula on its way through TeX.
  struct Job {
    FormulaRequest request;
    std::vector<TextOutline> phrases{};
    Marking marking{};
    std::string pages{};
    std::string cached{};  ///< The path of its drawings.
    bool is_alone = false;
  };

  Job prepare(const FormulaRequest& request);
  std::string room_for_phrase(Job& job, std::string_view words, std::string_view style);
  std::shared_ptr<const Formula> recall(const Job& job);
  std::shared_ptr<const Formula> keep(const Job& job, std::span<const std::string> drawings);
  LiveDigits::Formulas get_probes(const std::vector<FormulaRequest>& requests);
  std::vector<Job> take_expected(const std::string& preamble);
  void set_with_expected(std::vector<Job> jobs);
  void set(std::span<const Job> jobs);

  Host& host_;
  Shaper shape_;
  std::map<FormulaRequest, std::shared_ptr<const Formula>> known_;
  LiveDigits digits_;
  std::vector<std::string> expected_;
  std::set<std::string> ever_expected_;
  std::map<std::string, std::size_t> next_expected_;  ///< For each preamble.
  std::map<FormulaRequest, std::string> logs_;        ///< Of those that the last run stopped at.
};

}  // namespace appl::tex
