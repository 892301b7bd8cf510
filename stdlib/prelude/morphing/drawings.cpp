#include "stdlib/prelude/morphing/drawings.hpp"

#include <numbers>

#include "runtime/frame/blending.hpp"
#include "runtime/frame/extent.hpp"
#include "runtime/frame/gradient.hpp"
#include "runtime/frame/stopping.hpp"
#include "stdlib/prelude/morphing/rings.hpp"

namespace appl::stdlib {
namespace {

bool is_plain_group(const Node& node) {
  return node.is_group && node.opacity == 1 && !node.path && !node.effects;
}

bool is_dashed(const Node& shape) {
  return shape.stroke.visible() && shape.pen && !shape.pen->dashes.empty();
}

OutlineMorph::Look look_in(const Node& shape) { return {shape.stroke.visible(), is_dashed(shape)}; }

/// A disc keeps a shift as its transform, and any other shape has none.
Node with_transform_inside(Node shape, const Transform& transform) {
  const double scale = scale_of(transform);
  shape.thickness *= scale;
  if (!shape.path && !shape.pen && !shape.fill.gradient && !shape.stroke.gradient) {
    shape.radius *= scale;
    shape.transform = shift_by(transform({}));
    return shape;
  }
  for (Paint* paint : {&shape.fill, &shape.stroke}) {
    if (paint->gradient) *paint = carried(*paint, own_bounds(shape), transform);
  }
  shape.path = transformed(*own_path(shape), transform);
  shape.transform = {};
  if (!shape.pen) return shape;
  Pen pen = *shape.pen;
  for (double& dash : pen.dashes) dash *= scale;
  pen.dash_offset *= scale;
  if (pen.nib != Transform{}) pen.nib = without_shift(transform * pen.nib) * scale_by(1 / scale);
  shape.pen = std::make_shared<const Pen>(std::move(pen));
  return shape;
}

Box box_of(const Node& shape) {
  return shape.path ? bounds(*shape.path)
                    : grown({shape.transform({}), shape.transform({})}, shape.radius);
}

Node shrunk(Node shape, Point to) {
  shape.transform = shift_by(to) * scale_by(0);
  return shape;
}

/// Whether it looks the same drawn an island at a time.
bool can_split(const Node& shape) {
  const Paint& paint = shape.fill.visible() ? shape.fill : shape.stroke;
  return shape.path && shape.fill.visible() != shape.stroke.visible() && paint.colour.alpha == 1 &&
         shape.opacity == 1 && !shape.even_odd && !is_dashed(shape);
}

}  // namespace

DrawingMorph::DrawingMorph(std::vector<Node> from, std::vector<Node> to)
    : sides_{Side{std::move(from)}, Side{std::move(to)}} {
  for (Side& side : sides_) {
    side.is_flat = std::ranges::all_of(side.nodes, [](const Node& node) {
      return node.is_group ? is_plain_group(node) : !node.image && !node.space;
    });
    for_each_leaf(side.nodes, {}, [&](const Node& shape, const Transform& transform) {
      allow_stop();
      if (shape.image || shape.space || !(shape.fill.visible() || shape.stroke.visible()) ||
          !std::isnormal(determinant(transform)))
        return;
      Node placed = with_transform_inside(shape, transform);
      if (!box_of(placed).empty())
        side.pieces.push_back(
            {static_cast<std::size_t>(&shape - side.nodes.data()), std::move(placed)});
    });
  }
  // So that a text, which is one path, gives a letter to each shape of a drawing.
  Side& fewer = sides_[sides_[0].pieces.size() < sides_[1].pieces.size() ? 0 : 1];
  if (sides_[0].pieces.size() != sides_[1].pieces.size()) {
    for (Piece& piece : std::exchange(fewer.pieces, {})) {
      std::vector<Path> islands =
          can_split(piece.shape) ? islands_of(*piece.shape.path) : std::vector<Path>();
      if (islands.empty()) fewer.pieces.push_back(piece);
      for (Path& island : islands)
        fewer.pieces.emplace_back(piece).shape.path =
            std::make_shared<const Path>(std::move(island));
    }
  }
  pair_pieces();
}

/// For a crowd that becomes a few shapes, as dots become a word. Each shape takes a slice of the
/// crowd across its longer side, is made from the largest and nearest piece, and draws in the rest.
template <typename Add>
void DrawingMorph::pair_by_places(const std::vector<Piece>& few, const std::vector<Piece>& many,
                                  Add add) {
  Box spread;
  for (const Piece& each : few) spread.include(box_of(each.shape).centre());
  const auto in_line = [is_wide =
                            spread.size().x >= spread.size().y](const std::vector<Piece>& all) {
    std::vector<std::pair<double, std::size_t>> order;
    for (const Piece& each : all) {
      const Point centre = box_of(each.shape).centre();
      order.emplace_back(std::isfinite(centre.x + centre.y) ? (is_wide ? centre.x : centre.y) : 0,
                         order.size());
    }
    std::ranges::sort(order);
    return order;
  };
  const auto shapes = in_line(few);
  const auto crowd = in_line(many);
  std::vector<std::size_t> owners(many.size());
  std::vector<std::tuple<double, double, std::size_t>> heirs(few.size(), {-1, 0, 0});
  for (std::size_t rank = 0; rank < crowd.size(); ++rank) {
    const std::size_t at = crowd[rank].second;
    const std::size_t owner = owners[at] = shapes[rank * few.size() / many.size()].second;
    const Box box = box_of(many[at].shape);
    // Sizes that differ only by rounding must count as equal.
    heirs[owner] =
        std::max(heirs[owner], {std::round(1e3 * length(box.size())),
                                -length(box.centre() - box_of(few[owner].shape).centre()), at});
  }
  std::vector<std::vector<Contour>> edges;
  for (const Piece& each : few) edges.push_back(flatten(*own_path(each.shape), 1e-3));
  // In the crowd's own order, so that what is in front stays so.
  for (std::size_t at = 0; at < many.size(); ++at) {
    allow_stop();
    const Piece& one = few[owners[at]];
    const std::vector<Contour>& own = edges[owners[at]];
    if (std::get<2>(heirs[owners[at]]) == at) {
      add(&one, one.shape, many[at], true);
      continue;
    }
    const double along = std::fmod(static_cast<double>(at) * std::numbers::phi, 1);
    const Contour* edge = own.empty() ? nullptr : &own[at % own.size()];
    const Point goal =
        edge ? one.shape.transform(edge->at(along * edge->length())) : box_of(one.shape).centre();
    add(&one, shrunk(many[at].shape, goal), many[at], false);
  }
}

/// Each piece of the side with fewer gets a run of the other's, and becomes the largest of them.
/// A few others peel away from it, and many grow from its outline.
void DrawingMorph::pair_pieces() {
  constexpr std::size_t most_peeled = 6;
  const bool gains = sides_[0].pieces.size() <= sides_[1].pieces.size();
  const std::vector<Piece>& few = sides_[gains ? 0 : 1].pieces;
  const std::vector<Piece>& many = sides_[gains ? 1 : 0].pieces;
  const auto add = [&](const Piece* one, Node one_shape, const Piece& other, bool bends) {
    Way way{std::move(one_shape), other.shape};
    if (!gains) std::swap(way.from, way.to);
    if (bends && (way.from.path || way.to.path)) {
      for (Node* shape : {&way.from, &way.to}) {
        shape->path = transformed(*own_path(*shape), std::exchange(shape->transform, {}));
      }
      way.outlines.emplace(*way.from.path, look_in(way.from), *way.to.path, look_in(way.to));
    }
    add_way(gains ? one : &other, gains ? &other : one, std::move(way));
  };
  for (std::size_t at = 0; few.empty() && at < many.size(); ++at)
    add(nullptr, shrunk(many[at].shape, box_of(many[at].shape).centre()), many[at], false);
  if (few.size() > 1 && many.size() > most_peeled * few.size())
    return pair_by_places(few, many, add);
  for (std::size_t at = 0; at < few.size(); ++at) {
    const Piece& one = few[at];
    const std::size_t first = at * many.size() / few.size();
    const auto run = std::span(many).subspan(first, (at + 1) * many.size() / few.size() - first);
    const Piece& largest = *std::ranges::max_element(
        run, {}, [](const Piece& piece) { return length(box_of(piece.shape).size()); });
    const std::vector<Contour> edges =
        run.size() > most_peeled ? flatten(*own_path(one.shape), 1e-3) : std::vector<Contour>();
    for (const Piece& other : run) {
      allow_stop();
      Node start = one.shape;
      if (&other != &largest) start.opacity = 0;
      if (&other == &largest || edges.empty()) {
        add(&one, std::move(start), other, true);
        continue;
      }
      const double along = static_cast<double>((&other - run.data()) * std::ssize(edges)) /
                           static_cast<double>(run.size());
      const Contour& edge = edges[static_cast<std::size_t>(along)];
      add(&one,
          shrunk(other.shape,
                 one.shape.transform(edge.at((along - std::floor(along)) * edge.length()))),
          other, false);
    }
  }
}

void DrawingMorph::add_way(const Piece* from, const Piece* to, Way way) {
  if (from) sides_[0].ways.emplace(from->node, ways_.size());
  if (to) sides_[1].ways.emplace(to->node, ways_.size());
  ways_.push_back(std::move(way));
}

void DrawingMorph::add_stage(const Way& way, double t, std::vector<Node>& nodes) {
  const auto path =
      way.outlines ? std::make_shared<const Path>(way.outlines->at(t)) : way.from.path;
  const auto add = [&](Node shape, float opacity) {
    shape.path = path;
    shape.transform = lerp(way.from.transform, way.to.transform, t);
    shape.radius = std::max(std::lerp(way.from.radius, way.to.radius, t), 0.0);
    shape.opacity *= opacity;
    if (shape.opacity > 0 && shape.transform.xx > 0) nodes.push_back(std::move(shape));
  };
  if (can_blend(way.from, way.to)) return add(blend_looks(way.from, way.to, t), 1);
  add(way.from, faded_in(1 - t));
  add(way.to, faded_in(t));
}

/// Its groups stay as they are, and its shapes are on their ways. A plain group is not faded as a
/// whole, since a blend inside it would then not reach what is behind.
void DrawingMorph::add_side(const Side& side, Tree tree, const Transform& outer, float opacity,
                            double t, std::vector<Node>& nodes) const {
  const std::size_t first = nodes.size();
  const Node& node = tree[0];
  if (node.image || node.space || (node.effects && node.effects->tint)) {
    nodes.insert(nodes.end(), tree.begin(), tree.end());
  } else if (node.is_group) {
    add_group_node(nodes, node, [&] {
      std::ranges::copy(matte_of(tree), std::back_inserter(nodes));
      for_each_tree(members_of(tree), [&](Tree member) {
        add_side(side, member, outer * node.transform, is_plain_group(node) ? opacity : 1, t,
                 nodes);
      });
    });
    if (is_plain_group(node)) return;
  } else {
    for (auto [way, end] = side.ways.equal_range(&node - side.nodes.data()); way != end; ++way)
      add_stage(ways_[way->second], t, nodes);
    for (Node& stage : std::span(nodes).subspan(first)) {
      stage.transform = inverse(outer) * stage.transform;
      stage.opacity *= opacity;
    }
    return;
  }
  nodes[first].opacity *= opacity;
}

std::vector<Node> DrawingMorph::at(double t) const {
  std::vector<Node> nodes;
  if (sides_[0].is_flat && sides_[1].is_flat) {
    for (const Way& way : ways_) add_stage(way, t, nodes);
    return nodes;
  }
  for (const Side& side : sides_) {
    const float opacity = faded_in(&side == sides_.data() ? 1 - t : t);
    if (opacity > 0)
      for_each_tree(side.nodes, [&](Tree tree) { add_side(side, tree, {}, opacity, t, nodes); });
  }
  return nodes;
}

std::size_t DrawingMorph::bytes() const {
  std::size_t total = (sides_[0].nodes.size() + sides_[1].nodes.size()) * sizeof(Node);
  for (const Way& way : ways_) total += sizeof(Way) + (way.outlines ? way.outlines->bytes() : 0);
  return total;
}

}  // namespace appl::stdlib
