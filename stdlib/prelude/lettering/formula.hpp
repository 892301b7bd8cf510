#pragma once

#include "stdlib/prelude/lettering/letters.hpp"

namespace appl::stdlib {

using Glyphs = std::vector<Picture*>;

/// Asks the host. A mistake is pointed out where the script has that TeX.
std::shared_ptr<const Formula> typeset(vm::Machine& machine, const FormulaRequest& request);
[[noreturn]] void fail_at_tex(vm::Machine& machine, const TexFailure& failure);

/// The call's first picture, brought up to date. An error unless it is a formula.
Picture& formula_of(const Call& call);

/// How a formula would be with other TeX: in its coordinates and its style, and held by nothing.
Picture& reworded(vm::Machine& machine, Picture& formula, const std::string& tex);

/// The members of a formula that TeX set, in order, without those that are on their way out.
Glyphs glyphs_of(Picture& formula);
const Symbol& symbol_of(const Picture* glyph);

/// Where its ALIGN says that its place should be, in its own coordinates.
double aligning_x(Picture& formula, Spelled::Align align);
/// Moves all its members, so that another point of it is at its place.
void shift_members(Picture& formula, Point by);

// stored.cpp
/// Gives the formulas in a picture what version 1 of saved data lacks. It waits until they are
/// searched or changed, so that the data opens without TeX.
void complete_stored_formulas(vm::Machine& machine, Picture& picture);

// finding.cpp
/// The glyphs of each \term, by name, in the order of the TeX.
std::map<std::string, std::vector<Glyphs>> terms_among(const Glyphs& glyphs);
/// Each place where the glyphs have the query's symbols, raised and lowered as it has them.
std::vector<Glyphs> find_formula(const Glyphs& glyphs, const Formula& query);

}  // namespace appl::stdlib
