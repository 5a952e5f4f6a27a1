#include "reload/frames.hpp"

#include <ranges>

namespace rondo::drift {
namespace {

constexpr const char* kRestartHint = "make this edit when the task is not waiting, or start the game again";

/// The task of the same file and name: today's, or else the one that is kept from the same old sources.
std::optional<std::uint32_t> findTask(const Program& old, const Function& task, const Program& next) {
    for (const auto [index, function] : std::views::zip(std::views::iota(0U), next.functions)) {
        if (!function.isTaskOrHandler || function.name != task.name || function.file->path() != task.file->path())
            continue;
        if (function.retirement == 0 ? task.retirement == 0
                                     : next.sources[function.retirement] == old.sources[task.retirement])
            return static_cast<std::uint32_t>(index);
    }
    return std::nullopt;
}

/// A task's awaits are together, and in order.
std::span<const Await> awaitsOf(const Program& program, std::uint32_t function) {
    const std::vector<Await>& all = program.tasks.awaits;
    return {std::ranges::find(all, function, &Await::function),
            static_cast<std::size_t>(std::ranges::count(all, function, &Await::function))};
}

/// What a loop keeps that has no name, such as the end of its range.
bool isTemporary(const Shape::Member& local) {
    return local.name.starts_with('$');
}

bool keepsLoops(const TypeMatch& types, const Await& from, const Await& to) {
    const auto temporaries = [](const Shape& frame) {
        return frame.members | std::views::filter(isTemporary) | std::views::transform(&Shape::Member::type);
    };
    return std::ranges::equal(temporaries(types.old().shapes[from.frame]),
                              temporaries(types.next().shapes[to.frame])) &&
           std::ranges::equal(from.lists, to.lists, [&](FullType a, FullType b) { return types.same(a, b); });
}

/// A variable that hides another is "name#2" in a frame.
std::string shownName(const Shape::Member& local) {
    return quote(local.name.substr(0, local.name.find('#')));
}

Status matchLocals(const TypeMatch& types, const Await& from, const Await& to, Passage& passage,
                   Diagnostics& diagnostics) {
    const Function& task = types.next().functions[to.function];
    const Shape &before = types.old().shapes[from.frame], &after = types.next().shapes[to.frame];
    const SourceLocation where = task.locate(to.span);
    for (const auto [index, local] : std::views::zip(std::views::iota(0U), after.members)) {
        const std::optional<std::uint32_t> source = passage.sources.emplace_back(before.find(local.name));
        if (isTemporary(local) || local.type.type == Type::World) continue;
        if (source && !types.same(before.members[*source].type, local.type))
            return std::unexpected(types.retyped("DS0934", format("{} in the waiting {}", shownName(local), task.name),
                                                 before.members[*source].type, local.type, where));
        if (!source && !to.constants[index])
            diagnostics.warning("DS0936",
                                format("the {} waits here, past where it would set {}, so that starts blank", task.name,
                                       shownName(local)),
                                where, "it is zero, empty or at its defaults until the task next sets it");
    }
    if (keepsLoops(types, from, to)) return {};
    return fail("DS0933", format("the {} waits here, in a loop that now counts in another way", task.name), where,
                kRestartHint);
}

Status matchAwaits(const Program& next, const Function& task, std::span<const Await> before,
                   std::span<const Await> after) {
    const auto [was, is] = std::ranges::mismatch(before, after, {}, &Await::nesting, &Await::nesting);
    if (was == before.end() && is == after.end()) return {};
    const Await* culprit = is != after.end() ? &*is : after.empty() ? nullptr : &after.back();
    return fail("DS0933",
                before.size() == after.size()
                    ? format("the {} is waiting, so its awaits cannot move into or out of loops and scopes", task.name)
                    : format("the {} is waiting, so its number of awaits cannot change from {} to {}", task.name,
                             before.size(), after.size()),
                culprit ? next.functions[culprit->function].locate(culprit->span) : SourceLocation{task.file->path()},
                kRestartHint);
}

} // namespace

Passage planPassage(const TypeMatch& types, const Await& from, Diagnostics& diagnostics) {
    const Program &old = types.old(), &next = types.next();
    const Function& task = old.functions[from.function];
    const std::optional<std::uint32_t> heir = findTask(old, task, next);
    if (!heir) return {Passage::Fate::Ends};

    Passage passage;
    const std::span<const Await> awaits = awaitsOf(next, *heir);
    Status fits = matchAwaits(next, next.functions[*heir], awaitsOf(old, from.function), awaits);
    if (fits) {
        const Await& to = awaits[from.point - 1];
        passage.await = static_cast<std::uint32_t>(&to - next.tasks.awaits.data());
        fits = matchLocals(types, from, to, passage, diagnostics);
    }
    if (fits) return passage;
    // Several of one task's awaits can meet the same refusal.
    if (!std::ranges::contains(diagnostics.all(), fits.error().message, &Error::message))
        diagnostics.add(std::move(fits.error()));
    return {Passage::Fate::Refused};
}

Result<Ref> moveFrame(const TypeMatch& types, const Heap& old, Ref frame, const Passage& passage, ValueMover& values,
                      Heap& heap) {
    const Await& await = types.next().tasks.awaits[passage.await];
    Result<Ref> made = values.allocate(await.frame);
    RONDO_TRY(made);
    const Slot* const from = old.base() + frame;
    Slot* const to = heap.base() + *made;
    for (const auto [index, local] : std::views::zip(std::views::iota(0U), heap.shapeOf(*made).members)) {
        const std::optional<std::uint32_t> source = passage.sources[index];
        if (!source) {
            to[local.places[0]] = await.constants[index].value_or(0);
            if (hasShape(local.type.type)) RONDO_TRY(values.blankMember(to, local));
        } else if (const Shape::Member& was = old.shapeOf(frame).members[*source]; local.type.type != Type::Ref) {
            RONDO_TRY(values.moveMember(from, was, to, local));
        } else { // A list that a loop walks, of which the frame does not know the type.
            const auto list = static_cast<Ref>(from[was.places[0]]);
            const auto type = std::ranges::find_if(
                await.lists, [&](FullType each) { return types.same({Type::List, old.shapeIndexOf(list)}, each); });
            RONDO_CHECK(type != await.lists.end());
            RONDO_TRY(values.moveObject(list, type->index).transform([&](Ref moved) { to[local.places[0]] = moved; }));
        }
    }
    return made;
}

} // namespace rondo::drift
