#include "runtime/host/media/tex/formulas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glib.h>

#include <appl/files.hpp>
#include <filesystem>

#include "runtime/frame/path.hpp"
#include "runtime/host/media/tex/guessing.hpp"
#include "runtime/host/media/tex/pages.hpp"
#include "runtime/host/media/tex/plain_tex.hpp"
#include "runtime/host/media/tex/running.hpp"

namespace appl::tex {
namespace {

constexpr std::size_t most_known = 5000;
/// In one run, which must end within its time.
constexpr std::size_t most_expected = 400;
constexpr char between_drawings = '\f';
/// Of the x of TeX's usual font, in font sizes.
constexpr double height_of_x = 0.4306;

std::size_t count_pages(const Marking& marking) { return marking.marked.empty() ? 1 : 2; }

std::string path_in_cache(const std::string& document) {
  const std::unique_ptr<char, void (*)(void*)> digest(
      g_compute_checksum_for_string(G_CHECKSUM_SHA256, document.data(), std::ssize(document)),
      g_free);
  return fmt::format("{}/{}", cache_folder("formulas"), digest.get());
}

/// The two have their glyphs in one order, unless a mark has parted a ligature.
void add_terms(Formula& formula, const Formula& marked, const Marking& marking) {
  for (std::size_t at = 0; at < formula.glyphs.size() && !marked.glyphs.empty(); ++at) {
    Formula::Glyph& glyph = formula.glyphs[at];
    const auto distance = [&](const Formula::Glyph& other) {
      return length(other.origin - glyph.origin);
    };
    const Formula::Glyph& twin = marked.glyphs.size() == formula.glyphs.size()
                                     ? marked.glyphs[at]
                                     : *std::ranges::min_element(marked.glyphs, {}, distance);
    const std::size_t number = number_in(twin.symbol.colour.value_or(Colour{}));
    if (number < marking.terms.size()) glyph.symbol.terms = marking.terms[number];
  }
}

}  // namespace

void Formulas::expect(std::string tex) {
  if (can_share_a_run(tex) && ever_expected_.insert(tex).second)
    expected_.push_back(std::move(tex));
}

std::shared_ptr<const Formula> Formulas::get(const FormulaRequest& request) {
  if (known_.size() > most_known) known_.clear();
  if (const auto found = known_.find(request); found != known_.end()) return found->second;
  const Job job = prepare(request);
  if (auto formula = recall(job)) return formula;
  if (!job.is_alone) {
    if (auto formula =
            digits_.compose(request, [this](const auto& probes) { return get_probes(probes); }))
      return formula;
  }
  set_with_expected({job});
  if (const auto found = known_.find(request); found != known_.end()) return found->second;
  if (!logs_.contains(request)) throw Failure("TeX made nothing of this formula");
  throw failure_in(logs_.at(request), request);
}

Formulas::Job Formulas::prepare(const FormulaRequest& request) {
  Job job{request};
  job.marking =
      mark_terms(plain_tex(request.tex, [&](std::string_view words, std::string_view style) {
        return room_for_phrase(job, words, style);
      }));
  job.pages = page_for(job.marking.bare, false);
  if (count_pages(job.marking) == 2) job.pages += page_for(job.marking.marked, true);
  job.cached = path_in_cache(head_of_document(request.preamble) + job.pages);
  job.is_alone = !can_share_a_run(request.tex);
  return job;
}

/// It is made as large as TeX's own letters, going by the height of an x.
std::string Formulas::room_for_phrase(Job& job, std::string_view words, std::string_view style) {
  const std::string font = fmt::format("serif {}", style);
  const double scale = height_of_x / bounds(shape_({"x", font}).path).size().y;
  TextOutline phrase = shape_({std::string(words), font});
  const Transform placed = scale_by(scale) * shift_by({0, -phrase.baseline});
  const Box ink = bounds(phrase.path, placed);
  if (ink.empty() || phrase.box.size().x <= 0) return "";
  phrase.box = {{scale * phrase.box.low.x, std::min(ink.low.y, 0.0)},
                {scale * phrase.box.high.x, std::max(ink.high.y, 0.0)}};
  for (TextOutline::Letter& letter : phrase.letters)
    letter.path = transformed(*letter.path, placed);
  job.phrases.push_back(std::move(phrase));
  return room_for(job.phrases.back(), job.phrases.size() - 1);
}

std::shared_ptr<const Formula> Formulas::recall(const Job& job) {
  if (const auto found = known_.find(job.request); found != known_.end()) return found->second;
  try {
    const std::string content = read_file(job.cached);
    const std::size_t end = content.find(between_drawings);
    const std::array drawings{content.substr(0, end), content.substr(end + 1)};
    return keep(job, drawings);
  } catch (const Failure&) {
    return nullptr;  // It is not in the cache, or is damaged there.
  }
}

std::shared_ptr<const Formula> Formulas::keep(const Job& job,
                                              std::span<const std::string> drawings) {
  auto formula = std::make_shared<Formula>(read_page(drawings[0], job.phrases));
  if (count_pages(job.marking) == 2)
    add_terms(*formula, read_page(drawings[1], job.phrases), job.marking);
  return known_[job.request] = std::move(formula);
}

LiveDigits::Formulas Formulas::get_probes(const std::vector<FormulaRequest>& requests) {
  std::vector<Job> missing;
  for (const FormulaRequest& request : requests) {
    if (Job job = prepare(request); !recall(job)) missing.push_back(std::move(job));
  }
  if (!missing.empty()) set_with_expected(std::move(missing));
  LiveDigits::Formulas formulas;
  for (const FormulaRequest& request : requests)
    formulas.push_back(known_.contains(request) ? known_.at(request) : nullptr);
  return formulas;
}

std::vector<Formulas::Job> Formulas::take_expected(const std::string& preamble) {
  std::vector<Job> jobs;
  for (std::size_t& next = next_expected_[preamble];
       next < expected_.size() && jobs.size() < most_expected; ++next) {
    try {
      Job job = prepare({expected_[next], preamble});
      if (!known_.contains(job.request) && !std::filesystem::exists(job.cached))
        jobs.push_back(std::move(job));
    } catch (const Failure&) {
      // It was only a guess. If it is asked for, it will be refused then.
    }
  }
  return jobs;
}

void Formulas::set_with_expected(std::vector<Job> jobs) {
  const std::size_t wanted = jobs.size();
  const FormulaRequest first = jobs[0].request;
  for (Job& job : jobs[0].is_alone ? std::vector<Job>() : take_expected(first.preamble)) {
    if (job.request != first) jobs.push_back(std::move(job));
  }
  try {
    set(jobs);
  } catch (const RunFailure&) {
    if (jobs.size() == wanted) throw;
    return set(std::span(jobs).first(wanted));
  }
  // Those that TeX did not reach wait for its next run.
  for (const Job& job : std::span(jobs).subspan(wanted)) {
    if (!known_.contains(job.request) && !logs_.contains(job.request))
      expected_.push_back(job.request.tex);
  }
}

void Formulas::set(std::span<const Job> jobs) {
  std::string document = head_of_document(jobs[0].request.preamble);
  for (const Job& job : jobs) document += job.pages;
  const Run done = run(document + "\\end{document}\n", host_);
  logs_.clear();
  std::span<const std::string> drawings = done.drawings;
  for (const Job& job : jobs) {
    const std::size_t count = count_pages(job.marking);
    if (drawings.size() < count) {
      if (!done.log.empty()) logs_[job.request] = done.log;
      return;
    }
    keep(job, drawings);
    try {
      write_file(job.cached, fmt::format("{}", fmt::join(drawings.first(count),
                                                         std::string(1, between_drawings))));
    } catch (const Failure&) {
      // With no cache, formulas are only slower.
    }
    drawings = drawings.subspan(count);
  }
}

}  // namespace appl::tex
