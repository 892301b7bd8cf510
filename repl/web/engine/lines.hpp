#pragma once

#include "runtime/host/media/trimmings.hpp"
#include "web/engine/clusters.hpp"

namespace appl::web {

/// Breaks paragraphs into lines, and sets those one below another, as Pango does elsewhere.
class LineSetter {
public:
  explicit LineSetter(const TextRequest& request) : request_(request) {}

  /// `empty_reach` is that of its line if it has no letters.
  void add_paragraph(std::vector<Cluster> clusters, const Box& empty_reach);
  /// Centred.
  TextOutline finish(std::string text);

private:
  [[nodiscard]] std::size_t count_fitting(std::span<const Cluster> clusters) const;
  void add_line(std::span<Cluster> clusters, Box reach);
  void decorate(Cluster& cluster, const Box& band);

  const TextRequest& request_;
  TextOutline outline_{};
  Trimmings trimmings_;
  int lines_ = 0;
  double baseline_ = 0;
  double descent_ = 0;
};

}  // namespace appl::web
