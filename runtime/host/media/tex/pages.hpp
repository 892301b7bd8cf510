#pragma once

#include <appl/formula.hpp>
#include <appl/host.hpp>

/// What TeX is asked to put on a page, and reading that back from dvisvgm's SVG. Colours carry
/// numbers from the one to the other.
namespace appl::tex {

/// Every page needs these.
std::string head_of_document(std::string_view preamble);
/// The formula starts on its second line. A marked page has no colours but those of its terms.
std::string page_for(std::string_view tex, bool is_marked);

std::string begin_colour(std::size_t number);
constexpr std::string_view end_colour = R"(\special{color pop})";
std::size_t number_in(Colour colour);

/// Keeps room for words that have been shaped elsewhere, which must have their baseline at 0.
std::string room_for(const TextOutline& phrase, std::size_t number);

/// Throws Failure if the page is not whole.
Formula read_page(const std::string& drawing, std::span<const TextOutline> phrases);

}  // namespace appl::tex
