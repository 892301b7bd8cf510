#include "runtime/vm/bindings.hpp"

#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

/// Whether two attributes share some of a picture's place. X and Y do not, nor R and THETA.
bool overlap_in_place(Facets a, Facets b) {
  const auto mixed = [](Facets one, Facets other) {
    return (one & (Across | Upward)) != 0 && (other & (Radially | Around)) != 0;
  };
  return (a & b & Position) != 0 || mixed(a, b) || mixed(b, a);
}

}  // namespace

/// One refresh, with all those that its formulas cause. A binding is worked out once in a pass, or
/// a chain whose links each read the last twice would take for ever.
class Bindings::Pass {
public:
  explicit Pass(Bindings& bindings) : depth_(bindings.depth_) {
    if (depth_++ == 0) ++bindings.pass_;
  }
  ~Pass() { --depth_; }
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;

private:
  int& depth_;
};

void Bindings::bind(Picture& picture, Reference& attribute, Closure& formula) {
  const Body& body = body_of(attribute);
  Facets writes = body.code ? Unknown | Angle | Size | Outline : body.writes;
  if (body.setter && machine_.is_set_by_program(attribute, &picture)) writes = writes | Unknown;
  release(picture, attribute.family, writes);
  adopt(picture, {&attribute, &formula, writes});
}

void Bindings::adopt(Picture& picture, const Binding& binding) {
  picture.bindings.push_back(binding);
  any_ = true;
  if (picture.styled_with_others) machine_.scene.last_stylings.clear();
  if (picture.is_placeless() && !std::exchange(picture.spreading, true))
    spreading_.push_back(&picture);
}

const Body& Bindings::body_of(const Reference& attribute) const {
  return machine_.dispatcher.body(machine_.vocabulary.first_of(attribute.family));
}

void Bindings::mark(Heap& heap) const {
  for (Picture* picture : spreading_) heap.mark(picture);
  heap.mark(refreshing_);
}

void Bindings::release_bound(Picture& picture, lang::FamilyId attribute, Facets writes) {
  // What a binding itself sets, on its way into the picture, ends nothing.
  if (std::ranges::any_of(picture.bindings, &Binding::writing)) return;
  std::erase_if(picture.bindings, [&](const Binding& binding) {
    return binding.attribute->family == attribute || overlap_in_place(binding.writes, writes) ||
           (binding.writes & writes & Stretch) != 0;
  });
}

void Bindings::write(Picture& picture, Binding binding) {
  if (binding.pass == pass_) return;
  // Script may change the picture's bindings meanwhile, so this one is looked up each time.
  struct Flag {
    Picture& picture;
    const Closure* formula;
    bool Binding::*flag;
    void set(bool value) const {
      const auto found = std::ranges::find(picture.bindings, formula, &Binding::formula);
      if (found != picture.bindings.end()) (*found).*flag = value;
    }
    ~Flag() { set(false); }
  };
  const Flag evaluating{picture, binding.formula, &Binding::evaluating};
  evaluating.set(true);
  const Value value = machine_.evaluate(*binding.formula);
  if ((binding.writes & Position) != 0) {
    // Setting LEFT depends on the size, and WORLDX on the origins.
    refresh(picture, static_cast<Facets>(body_of(*binding.attribute).reads & ~Position));
  }
  const Flag writing{picture, binding.formula, &Binding::writing};
  writing.set(true);
  try {
    machine_.set(*binding.attribute, &picture, value);
  } catch (ScriptError& error) {
    if (!std::exchange(error.located, true)) {
      error.diagnostic.span = binding.formula->code.program.spans.back();
      error.diagnostic.trail = {fmt::format("at movie time {}", machine_.agenda.movie_time())};
    }
    throw;
  }
  const auto written = std::ranges::find(picture.bindings, binding.formula, &Binding::formula);
  if (written != picture.bindings.end()) written->pass = pass_;
}

void Bindings::refresh_own(Picture& picture, Facets reads, lang::FamilyId attribute) {
  if (std::ranges::none_of(picture.bindings, &Binding::evaluating)) reads = reads | Unknown;
  for (std::size_t at = 0; at < picture.bindings.size(); ++at) {
    const Binding binding = picture.bindings[at];
    if (binding.writing) continue;
    // Needing itself is a cycle, which `evaluate` names. Needing only the size, as HEIGHT may need
    // WIDTH, is none.
    const bool itself =
        binding.attribute->family == attribute || overlap_in_place(binding.writes, reads);
    if (itself || ((binding.writes & reads) != 0 && !binding.evaluating)) write(picture, binding);
  }
}

void Bindings::refresh(Picture& picture, Facets reads, lang::FamilyId attribute) {
  if (!any_ || ((reads & Origins) == 0 && leave_alone(picture))) return;
  const Pass pass(*this);
  if (!spreading_.empty()) {
    for (Picture* holder : machine_.scene.holders_of(picture)) {
      if (holder != &picture && holder->is_placeless() &&
          std::ranges::none_of(holder->bindings, &Binding::evaluating))
        refresh_all(*holder);
    }
  }
  const auto refresh_one = [&](Picture& each, Facets facets, lang::FamilyId exactly) {
    refresh_own(each, facets, exactly);
    if ((facets & Origins) == 0) return;
    for (Picture* origin = each.origin(); origin && origin != &picture; origin = origin->origin()) {
      refresh_own(*origin,
                  Position | Turn | Deep | Tilt | (origin->is_space() ? Outline : NoFacets),
                  lang::no_id);
    }
  };
  if (picture.is_placeless() ? reads != NoFacets : picture.is_group() && (reads & Outline) != 0) {
    // A formula's LET decides which glyphs it has, and where.
    const Items& members = picture.members().items;
    Picture* holder = members.empty() ? nullptr : members[0].as<Picture>().group;
    if (holder && !holder->bindings.empty() && holder->to<Group>()->is_one_surface())
      refresh_own(*holder, Outline, lang::no_id);
    // The places of its members are its outline.
    const Facets of_outline = (reads & Outline) != 0 ? Position | Deep : NoFacets;
    const Facets of_members = picture.is_group() ? Position | Turn | Outline | Deep | Tilt
                                                 : reads | of_outline | Turn | Outline | Origins;
    for (Picture* member : machine_.scene.reach(picture, Scene::Reach::Everything)) {
      if (member != &picture) refresh_one(*member, of_members, lang::no_id);
    }
  }
  if ((reads & Outline) != 0 && !settings(picture.style.finish).unmeasured) {
    for (Picture* linked : picture.content().links())
      refresh(*linked, picture.content().shows_links() ? Turn | Outline : Geometry);
  }
  refresh_one(picture, reads, attribute);
}

void Bindings::refresh_all(Picture& picture) {
  const Pass pass(*this);
  for (std::size_t at = 0; at < picture.bindings.size(); ++at) {
    if (!picture.bindings[at].evaluating) write(picture, picture.bindings[at]);
  }
}

void Bindings::refresh_screen() {
  Scene& scene = machine_.scene;
  refresh_drawn({&scene.screen(), &scene.overlay(), &scene.camera()});
}

void Bindings::refresh_drawn(const std::vector<Picture*>& wholes) {
  if (!any_) return;
  const Pass pass(*this);
  Scene& scene = machine_.scene;
  std::erase_if(spreading_, [&scene](Picture* picture) {
    picture->spreading = !picture->bindings.empty() && !scene.is_gone(*picture);
    return !picture->spreading;
  });
  const bool is_of_frame = std::ranges::count(wholes, &scene.camera()) > 0;
  std::vector<Picture*> pictures;
  for (Picture* whole : wholes)
    std::ranges::copy(scene.reach(*whole, Scene::Reach::Everything), std::back_inserter(pictures));
  const std::uint64_t walk = scene.new_walk();
  for (Picture* picture : pictures) picture->visit = walk;
  const auto add = [&](Picture* other) {
    if (other && std::exchange(other->visit, walk) != walk) pictures.push_back(other);
  };
  const std::size_t on_screen = pictures.size();
  for (std::size_t at = 0; at < pictures.size(); ++at) {
    const Picture& picture = *pictures[at];
    add(picture.origin());
    for (Picture* other : {picture.clip, picture.matte}) add(other);
    for (Picture* linked : picture.content().links()) add(linked);
    if (at < on_screen) continue;
    for (const Value member : pictures[at]->members().items) add(&member.as<Picture>());
  }
  for (Picture* picture : spreading_) add(picture);
  for (Picture* picture : pictures) {
    for (std::size_t at = 0; at < picture->bindings.size(); ++at) {
      if (is_of_frame) refreshing_ = picture;
      if (is_of_frame) refreshed_formula_ = picture->bindings[at].formula;
      if (!picture->bindings[at].evaluating) write(*picture, picture->bindings[at]);
    }
  }
  if (is_of_frame) refreshing_ = nullptr;
}

void Bindings::drop_failed() {
  if (!refreshing_) return;
  std::erase_if(std::exchange(refreshing_, nullptr)->bindings,
                [this](const Binding& binding) { return binding.formula == refreshed_formula_; });
}

}  // namespace appl::vm
