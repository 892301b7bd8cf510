// The inner loops of the raster module. Cells are one aggregate, in rows from the top.
#include "runtime/frame/path.hpp"
#include "stdlib/prelude/shapes/path.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

struct Cells {
  explicit Cells(const Call& call)
      : all(call.list(0).items),
        columns(std::llround(std::clamp(call.finite(1), 1.0, 1e9))),
        rows(std::ssize(all) / columns) {}

  [[nodiscard]] Value at(std::int64_t column, std::int64_t row, bool wraps) const {
    if (wraps) return all[(row + rows) % rows * columns + (column + columns) % columns];
    const bool inside = column >= 0 && column < columns && row >= 0 && row < rows;
    return inside ? all[row * columns + column] : Value(0.0);
  }

  const vm::Items& all;
  std::int64_t columns;
  std::int64_t rows;
};

/// For each cell of a row, the eight round it, in the order of reading.
Value neighbours(const Call& call) {
  vm::Heap& heap = call.machine.heap;
  const Cells cells(call);
  const auto row = std::llround(std::clamp(call.finite(2), 1.0, 1e9)) - 1;
  auto& all = heap.make<vm::Aggregate>();
  for (std::int64_t column = 0; row < cells.rows && column < cells.columns; ++column) {
    all.append(heap, aggregate_of(heap, std::array{0, 1, 2, 3, 5, 6, 7, 8}, [&](int place) {
                 return cells.at(column + place % 3 - 1, row + place / 3 - 1, call[3].truth());
               }));
  }
  return &all;
}

/// Shapes a path for each colour but the first, so that it is crisp in every format. It is 2 high.
void show(const Call& call) {
  const Cells cells(call);
  const vm::Items& sheets = call.list(2).items;
  const double inset = call.finite(3) / 2;
  vm::change_setting(call.picture(2).style.finish, &vm::Finish::tiled, inset == 0);
  std::vector<Path> paths(sheets.size() + 1);
  for (std::int64_t row = 0; row < cells.rows; ++row) {
    for (std::int64_t first = 0, end = 1; first < cells.columns; first = end++) {
      const Value cell = cells.at(first, row, false);
      while (inset == 0 && end < cells.columns && cells.at(end, row, false).same_as(cell)) ++end;
      const double shade =
          std::min(std::round(vm::to_finite(cell, "a cell")), static_cast<double>(sheets.size()));
      if (shade < 1) continue;
      append(paths[static_cast<std::size_t>(shade)],
             box_path({{double(first) + inset, double(row) + inset},
                       {double(end) - inset, double(row + 1) - inset}}));
    }
  }
  const double side = 2 / static_cast<double>(std::max<std::int64_t>(cells.rows, 1));
  const Transform placing{side, 0, 0, -side, -side * static_cast<double>(cells.columns) / 2, 1};
  for (std::size_t shade = 1; shade < paths.size(); ++shade) {
    auto& sheet = sheets[shade - 1].as<Picture>();
    if (sheet.to<Freeform>()) sheet.change<Freeform>().path = transformed(paths[shade], placing);
  }
}

}  // namespace

void install_raster(Library& library) {
  library.function("_NEIGHBOURS(CELLS, columns, row, wraps)", neighbours).gives(Kind::Aggregate);
  library.command("_SHOWCELLS CELLS across columns on P.0 with gap", show);
}

}  // namespace appl::stdlib
