// Events on their way in from, and out to, C++ and the other kinds of rule. Within a program, `emit` is a call.
#include "run/failures.hpp"
#include "tasks/tasks.hpp"

namespace rondo::drift {
namespace {

/// Storing an event for the next tick, or taking one apart, beside the work for its size.
constexpr std::int64_t kCrossingWork = 200;

Result<Json> parsePayload(std::string_view json, const EventType& event) {
    if (json.empty()) return Json();
    return parseJson(json).transform_error([&](const Error& error) {
        return Error{"drift.bad-payload", format("the payload of {} is not JSON: {}", event.name, error.message),
                     event.where};
    });
}

void tellListeners(const std::deque<Listener>& listeners, const Json& payload) {
    // NOLINTNEXTLINE(modernize-loop-convert): one of them may add another, which hears the next event
    for (std::size_t index = 0, count = listeners.size(); index < count; index++) listeners[index](payload);
}

} // namespace

void Tasks::openChannels() {
    for (std::uint32_t event = 0; event < tables_.events.size(); event++) {
        const TextId name = world_.texts().pin(tables_.events[event].name);
        Channel*& channel = channelsByName_[name];
        if (!channel)
            channel = &channels_.emplace_back(name, hooks_.listeners[std::string(tables_.events[event].name)]);
        channel->declarations.push_back(event);
        channelsByEvent_.push_back(channel);
    }
}

Tasks::Channel* Tasks::findChannel(std::string_view name) {
    const auto found = channelsByName_.find(world_.texts().find(name));
    return found == channelsByName_.end() ? nullptr : found->second;
}

std::unexpected<Error> Tasks::unknownEvent(std::string_view name) const {
    std::vector<std::string_view> names(tables_.events.size());
    std::ranges::transform(tables_.events, names.begin(), &EventType::name);
    return fail("drift.unknown-event", format("no file declares an event {}", quote(name)), {},
                suggestWord(name, names));
}

Status Tasks::listen(std::string_view event, Listener listener) {
    Channel* channel = findChannel(event);
    if (!channel) return unknownEvent(event);
    channel->listeners.push_back(std::move(listener));
    return {};
}

Status Tasks::emit(std::string_view event, std::string_view json) {
    const Channel* channel = findChannel(event);
    if (!channel) return unknownEvent(event);
    RONDO_TRY(parsePayload(json, tables_.events[channel->declarations[0]]));
    requests_.push_back({Request::Kind::Emit, {}, channel, std::string(json)});
    return {};
}

void Tasks::publish(std::uint32_t event, Ref record) {
    lane_.ecs.work() -= kCrossingWork;
    if (const auto json = writer_.write(record))
        world_.emit(RuleKind::System, tables_.events[event].name, *json, sender_);
}

void Tasks::notify(std::uint32_t event, Ref record) {
    const Channel& channel = *channelsByEvent_[event];
    if (channel.listeners.empty()) return;
    // Whether anybody listens is not state, so it must not change the work.
    const std::int64_t work = lane_.ecs.work();
    const Result<Json> payload = parsePayload(writer_.write(record).value_or(""), tables_.events[event]);
    lane_.ecs.work() = work;
    tellListeners(channel.listeners, payload.value_or(Json()));
}

Result<Json> Tasks::unpack(std::uint32_t event, std::string_view json) {
    const EventType& type = tables_.events[event];
    lane_.ecs.work() -= kCrossingWork + 2 * std::ssize(json);
    Result<Json> payload = parsePayload(json, type);
    RONDO_TRY(payload);
    Result<Ref> record = lane_.ecs.work() < 0 ? std::unexpected(outOfWork()) : readPayload(lane_, type, *payload);
    if (!record && record.error().where.file.empty()) record.error().where = type.where;
    RONDO_TRY(record);
    event_ = *record;
    runtime_.heap.collectIfDue();
    return payload;
}

Status Tasks::deliver(const Channel& channel, std::string_view json) {
    for (const std::uint32_t event : channel.declarations) {
        const std::vector<std::uint32_t>& handlers = tables_.events[event].handlers;
        if (!handlers.empty()) RONDO_TRY(unpack(event, json));
        for (const std::uint32_t handler : handlers) RONDO_TRY(run(handler, {event_}, {}));
    }
    if (!channel.listeners.empty())
        tellListeners(channel.listeners, parsePayload(json, tables_.events[channel.declarations[0]]).value_or(Json()));
    return {};
}

Status Tasks::deliverArrivals() {
    if (channels_.empty() || world_.events().empty()) return {};
    audiences_.clear();
    if (hooks_.findAudiences && !machines_.empty()) hooks_.findAudiences(audiences_);
    std::size_t fromBehaviors = 0;
    for (const Event& arrival : world_.events()) {
        const bool isAimed = arrival.from == RuleKind::Behavior && fromBehaviors < audiences_.size();
        const Audience audience = isAimed ? audiences_[fromBehaviors++] : Audience{};
        // The program's own events have been to its handlers already.
        const bool isOwn = arrival.from == RuleKind::System;
        const auto found = isOwn && machines_.empty() ? channelsByName_.end() : channelsByName_.find(arrival.name);
        if (found == channelsByName_.end()) continue;
        payload_ = world_.texts()[arrival.payload]; // Handlers can make the pool move.
        Status status = isOwn ? Status() : deliver(*found->second, payload_);
        for (const std::uint32_t event : found->second->declarations)
            if (status) status = tellEntities(event, payload_, audience);
        if (status) continue;
        if (status.error().code == "drift.bad-payload" && world_.alive(arrival.sender))
            status.error().message += format(" (sent by {})", quote(world_.label(arrival.sender)));
        return status;
    }
    return {};
}

} // namespace rondo::drift
