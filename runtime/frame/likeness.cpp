#include <algorithm>
#include <appl/digest.hpp>
#include <appl/shader.hpp>
#include <appl/space.hpp>
#include <array>
#include <utility>

namespace appl {
namespace {

template <typename T>
bool alike(const std::shared_ptr<const T>& a, const std::shared_ptr<const T>& b) {
  return a == b || (a && b && *a == *b);
}

bool alike(const Paint& a, const Paint& b) {
  return a.colour == b.colour && alike(a.gradient, b.gradient);
}

std::uint64_t digest_of(const Land& land);
std::uint64_t digest_of(const Snapshot& snapshot);

/// All of a prop but its pen and nodes, with digests in place of what is large.
auto plain_parts(const Prop& p) {
  return std::tuple(p.placing, p.opacity, p.faces_eye, p.fixed_thickness, p.pen_scale,
                    p.mesh ? p.mesh->digest : 0, p.fill, p.stroke, p.thickness, p.is_outlined,
                    p.shading, p.shine, p.first_share, p.last_share, p.image ? p.image->digest : 0,
                    p.image_has_alpha, p.area.low, p.area.high, p.land ? digest_of(*p.land) : 0,
                    p.snapshot ? digest_of(*p.snapshot) : 0);
}

bool alike(const std::shared_ptr<const Space>& a, const std::shared_ptr<const Space>& b) {
  if (a == b || !a || !b) return a == b;
  const auto setting = [](const Space& s) {
    return std::tie(s.view, s.lights, s.ambient, s.fog, s.fog_colour, s.shows_facets);
  };
  return setting(*a) == setting(*b) &&
         std::ranges::equal(a->props, b->props, [](const Prop& one, const Prop& other) {
           return plain_parts(one) == plain_parts(other) && alike(one.pen, other.pen) &&
                  look_alike(one.nodes, other.nodes);
         });
}

bool alike(const Node& a, const Node& b) {
  return a.transform == b.transform && a.opacity == b.opacity && a.is_group == b.is_group &&
         a.descendants == b.descendants && a.even_odd == b.even_odd && a.radius == b.radius &&
         alike(a.fill, b.fill) && alike(a.stroke, b.stroke) && a.thickness == b.thickness &&
         alike(a.pen, b.pen) && a.image == b.image && a.sharp == b.sharp &&
         alike(a.effects, b.effects) && alike(a.path, b.path) && alike(a.space, b.space);
}

std::uint64_t digest_of_list(const auto& list) {
  return detail::digest_of(
      {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(list[0])});
}

class Hash {
public:
  template <typename... Parts>
  void add_all(const Parts&... parts) {
    (add(parts), ...);
  }

  std::uint64_t value() {
    const std::string_view bytes(reinterpret_cast<const char*>(numbers_.data()),
                                 std::exchange(count_, 0) * sizeof(double));
    return so_far_ = detail::digest_of(bytes, so_far_);
  }

private:
  template <typename Plain>
  requires std::is_arithmetic_v<Plain> || std::is_enum_v<Plain>
  void add(Plain plain) {
    if (count_ == numbers_.size()) value();
    numbers_[count_++] = static_cast<double>(plain) + 0.0;
  }
  template <typename T>
  void add(const std::vector<T>& all) {
    add(static_cast<double>(all.size()));
    for (const T& each : all) add(each);
  }
  template <typename T>
  void add(const std::shared_ptr<const T>& maybe) {
    add(static_cast<bool>(maybe));
    if (maybe) add(*maybe);
  }
  template <typename T>
  void add(const std::optional<T>& maybe) {
    add(static_cast<bool>(maybe));
    if (maybe) add(*maybe);
  }
  void add(Point point) { add_all(point.x, point.y); }
  void add(const Transform& t) { add_all(t.xx, t.yx, t.xy, t.yy, t.dx, t.dy); }
  void add(Colour colour) { add_all(colour.red, colour.green, colour.blue, colour.alpha); }
  void add(const Gradient& g) {
    add_all(g.colours, g.angle, g.radial, g.stops, g.placing, g.focus, g.spread, g.shading.shader,
            g.other, g.share_of_other);
  }
  void add(const Shader& s) {
    for (const std::vector<double>& table : s.tables) add(digest_of_list(table));
    for (const Shader::Step& step : s.steps)
      add_all(step.op, step.extra, digest_of_list(step.in), digest_of_list(step.out));
    for (const Shader::Texture& t : s.textures)
      add_all(t.image, t.onto, t.sharp, t.floor, t.blur, t.block);
    add_all(digest_of_list(s.constants), digest_of_list(s.blocks), digest_of_list(s.colour), s.seed,
            s.margin, s.before);
  }
  void add(const Paint& paint) { add_all(paint.colour, paint.gradient); }
  void add(const Path& path) { add_all(path.verbs, path.points); }
  void add(const Pen& p) { add_all(p.cap, p.join, p.miter_limit, p.dashes, p.dash_offset, p.nib); }
  void add(const Effects& e) {
    add_all(e.blend, e.blur, e.tint, e.matted, e.tiled, e.by_luminance, e.isolated, e.blur_angle,
            e.blur_across, e.filter.shader, e.filter_placing);
  }
  void add(std::uint64_t digest) {
    add_all(static_cast<std::uint32_t>(digest >> 32), static_cast<std::uint32_t>(digest));
  }
  void add(const Bitmap& image) {
    add_all(image.size.width, image.size.height, std::uint64_t{image.digest});
    if (image.digest == 0) add_all(digest_of_list(image.pixels), digest_of_list(image.deep));
  }
  void add(Triple t) { add_all(t.x, t.y, t.z); }
  void add(const Placing& p) { add_all(p.x, p.y, p.z, p.at); }
  void add(const Light& l) {
    add_all(l.place, l.power, l.is_distant, l.follows_eye, l.casts, l.falloff);
  }
  void add(const Prop& prop) {
    std::apply([&](const auto&... parts) { add_all(parts..., prop.pen, prop.nodes); },
               plain_parts(prop));
  }
  void add(const View& v) { add_all(v.eye, v.target, v.field, v.roll, v.perspective, v.matrix); }
  void add(const Space& s) {
    add_all(s.view, s.lights, s.ambient, s.fog, s.fog_colour, s.shows_facets, s.props);
  }
  void add(const Node& n) {
    add_all(n.transform, n.opacity, n.is_group, n.descendants, n.even_odd, n.path, n.radius, n.fill,
            n.stroke, n.thickness, n.pen, n.image, n.sharp, n.effects, n.space);
  }

  std::array<double, 1024> numbers_{};
  std::size_t count_ = 0;
  std::uint64_t so_far_ = 0;
};

std::uint64_t digest_of(const Land& l) {
  Hash hash;
  hash.add_all(l.relief->digest, l.seed, l.bump, l.gain, l.most_levels, l.facet_size, l.water,
               l.low, l.high, l.size, l.colours, l.cliff_colour, l.steepness, l.water_colour);
  return hash.value();
}

std::uint64_t digest_of(const Snapshot& s) {
  Hash hash;
  hash.add_all(s.view, s.placing, s.pen_scale, s.to_screen, s.box.low, s.box.high);
  return hash.value();
}

}  // namespace

bool Shading::operator==(const Shading& other) const { return alike(shader, other.shader); }

bool look_alike(std::span<const Node> some, std::span<const Node> others) {
  return std::ranges::equal(some, others, [](const Node& a, const Node& b) { return alike(a, b); });
}

bool look_alike(const Frame& one, const Frame& other) {
  return one.size == other.size && one.background == other.background &&
         one.earlier == other.earlier && look_alike(one.nodes, other.nodes) &&
         std::ranges::equal(one.earlier_spaces, other.earlier_spaces,
                            [](const auto& a, const auto& b) { return alike(a, b); });
}

std::uint64_t fingerprint(const Frame& frame) {
  Hash hash;
  hash.add_all(frame.size.width, frame.size.height, frame.rate, frame.background, frame.nodes,
               frame.earlier, frame.earlier_spaces);
  return hash.value();
}

}  // namespace appl
