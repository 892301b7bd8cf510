#pragma once

#include "runtime/frame/mesh.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// What all the kinds with faces have in common. Each need only build its mesh.
class Solid : public vm::Content {
public:
  /// Solids that differ only in size share a mesh.
  struct Form {
    std::shared_ptr<const Mesh> mesh;
    Triple size{1, 1, 1};
    std::shared_ptr<const Land> land{};  ///< Of a terrain, whose mesh is only a rough copy.
  };
  /// How its surface is laid out as a square, so that it can melt into another.
  enum class Charting : std::uint8_t { None, ByUvs, FromCentre };

  [[nodiscard]] bool is_solid() const final { return true; }
  [[nodiscard]] bool is_outline() const final { return false; }
  [[nodiscard]] bool shows_links() const final { return false; }
  [[nodiscard]] std::span<Picture*> links() final { return links_; }
  void forget() final { form_ = {}; }
  void dress(vm::Style& style, Colour ink) const override;
  /// The hull of what it covers, as it is seen from the front.
  std::shared_ptr<const Path> outline(vm::Scene& scene, Picture& picture) final;
  Ball ball(vm::Scene& scene, Picture& picture, double enough) final;
  void for_each_corner(vm::Scene& scene, Picture& picture,
                       const std::function<void(Triple)>& visit) final;
  /// Outside a space, it is drawn as if it had one to itself.
  void capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
               float opacity) final;
  Melting melting(vm::Scene& scene, Picture& picture, Picture& goal) final;
  void record(vm::Record& record) override;

  const Form& form(vm::Scene& scene, Picture& picture);
  /// The same, or one with fewer or more faces that suits a unit of so many pixels.
  virtual const Form& fitted_form(vm::Scene& scene, Picture& picture, double /*pixels*/) {
    return form(scene, picture);
  }
  /// The first, with lines.
  const Form& lined_form(vm::Scene& scene, Picture& picture);
  [[nodiscard]] virtual Charting charting() const { return Charting::None; }
  [[nodiscard]] Picture* texture() const { return has_texture_ ? links_.back() : nullptr; }
  void set_texture(Picture* picture);
  /// The pictures that give it its shape.
  [[nodiscard]] std::span<Picture* const> sources() const {
    return std::span(links_).first(links_.size() - (has_texture_ ? 1 : 0));
  }
  void set_sources(std::span<Picture* const> pictures);
  [[nodiscard]] virtual std::size_t held_bytes() const;
  [[nodiscard]] std::uint64_t untinted_digest() const { return untinted_digest_; }

  /// A colour for each point, as a function for its FILL gave them.
  std::shared_ptr<const std::vector<Colour>> tints;
  std::shared_ptr<const Bitmap> image;  ///< Of a model.
  bool image_has_alpha = false;

protected:
  virtual Form build(vm::Scene& scene, Picture& picture) = 0;
  /// Whether its sources have changed since this was last asked.
  virtual bool has_news(vm::Scene& /*scene*/, Picture& /*picture*/) { return false; }

private:
  std::vector<Picture*> links_;
  bool has_texture_ = false;
  Form form_;
  std::uint64_t untinted_digest_ = 0;
};

template <typename Own, typename Base = Solid>
class SolidOf : public vm::ContentOf<Own, Base> {
public:
  [[nodiscard]] std::size_t bytes() const override { return sizeof(Own) + this->held_bytes(); }
};

/// One that is given its mesh.
struct Moulded : SolidOf<Moulded> {
  static const vm::ContentKind& description();
  void record(vm::Record& record) override;
  Form build(vm::Scene& /*scene*/, Picture& /*picture*/) override { return {mesh}; }
  [[nodiscard]] std::size_t bytes() const override {
    return SolidOf::bytes() + bytes_of(*mesh) / mesh.use_count();
  }

  std::shared_ptr<const Mesh> mesh = finished({});
};

const vm::Attribute& texture_row();
/// With the rows that every solid has.
template <typename Own>
vm::ContentKind solid_kind(std::string_view name, std::string_view types,
                           std::vector<vm::Attribute> rows, bool is_all_rows = false) {
  rows.push_back(texture_row());
  return {name, vm::BuiltInType::Path, vm::make_content<Own>, std::move(rows), is_all_rows, false,
          types};
}
vm::Attribute sides_row(vm::Access access, double least = 3);

/// The call's first picture, which must be a solid.
Solid& solid_in(const Call& call);
/// Makes it in the context, at the pair that starts at an argument.
Picture& make_solid(const Call& call, std::unique_ptr<Solid> solid, std::size_t place);
/// The least convex outline round some points.
std::shared_ptr<const Path> hull_of(std::vector<Point> points);

}  // namespace appl::stdlib
