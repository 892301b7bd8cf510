// A card goes into a frame with the snapshot whose pixels it may use.
#include "runtime/frame/path.hpp"
#include "stdlib/modules/space/staging.hpp"

namespace appl::stdlib {
namespace {

/// A wash of colour over a card.
Prop marker_of(const Prop& card, vm::Cards::Order order) {
  constexpr std::array<Colour, 4> colours{
      {{0.1F, 0.8F, 0.3F}, {0.1F, 0.4F, 1}, {1, 0.85F, 0.1F}, {1, 0.1F, 0.1F}}};
  Prop marker{card.picture, card.placing, card.opacity / 2, card.faces_eye, false, card.pen_scale};
  marker.nodes = {{.path = std::make_shared<const Path>(box_path(card.area)),
                   .fill = {colours[static_cast<std::size_t>(order)]}}};
  marker.area = card.area;
  return marker;
}

}  // namespace

void add_card(vm::Detail& detail, const World& world, const vm::Gauge& gauge, Prop prop,
              std::vector<Prop>& props) {
  const vm::Cards::Name name{prop.picture, detail.cards_met[prop.picture]++};
  if (detail.survey) {
    detail.survey->cards.push_back({name, std::move(prop), world.own_view,
                                    gauge.to_screen().value(), gauge.screen(), gauge.pixel()});
    return;
  }
  const vm::Cards::Card* card = detail.scene.cards.find(name, prop.nodes);
  if (card) {
    prop.snapshot = card->snapshot;
    ++detail.tally.orders[static_cast<std::size_t>(card->order)];
  }
  props.push_back(std::move(prop));
  if (world.xray == World::Xray::Orders)
    props.push_back(marker_of(props.back(), card ? card->order : vm::Cards::Order::Afresh));
}

}  // namespace appl::stdlib
