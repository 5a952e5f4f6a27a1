#include "batch/kernel.hpp"
#include "host/table.hpp"

namespace rondo::drift {
namespace {

class KernelLister {
public:
    KernelLister(const Kernel& kernel, const Program& program, const TextPool& texts)
        : kernel_(kernel), program_(program), texts_(texts) {}

    std::string list() {
        std::string text;
        for (std::size_t at = 0; at < kernel_.steps.size(); at++) {
            const Step& step = kernel_.steps[at];
            const std::string action = show(step);
            text += format("{:3}  {}{}\n", at, step.out == 0 ? "" : show(step.out) + " = ", action);
        }
        return text;
    }

private:
    std::string show(PlaceId id) {
        const Place& place = kernel_.places[id];
        if (place.kind == Place::Kind::Column) return program_.fieldName(place.component, place.field);
        if (place.kind == Place::Kind::Temporary) {
            if (!std::ranges::contains(offsets_, place.offset)) offsets_.push_back(place.offset);
            return format("t{}", std::ranges::find(offsets_, place.offset) - offsets_.begin());
        }
        if (place.kind == Place::Kind::Buffer) {
            const auto fold = std::ranges::find(kernel_.folds, id, &Fold::terms);
            return fold == kernel_.folds.end() ? "entity" : format("fold({} r{})", infoOf(fold->op).name, fold->total);
        }
        if (place.kind == Place::Kind::Current) {
            if (place.op == Op::Load)
                return format("q{}.{}", place.query, program_.fieldName(place.component, place.field));
            return format("q{}{}", place.query, place.op == Op::Move ? "" : "?");
        }
        if (place.op != Op::Move) return format("once({})", infoOf(place.op).name);
        return place.source ? format("r{}", *place.source) : showConstant(place.type, place.constant, texts_);
    }

    std::string operands(const Step& step) {
        std::string text;
        for (const PlaceId id : step.in)
            if (id != 0) text += (text.empty() ? " " : ", ") + show(id);
        return text;
    }

    std::string show(const Step& step) {
        const std::string_view name = infoOf(step.op).name;
        switch (step.kind) {
        case Step::Kind::Compute: return format("{}.{}{}", name, nameOf(step.type), operands(step));
        case Step::Kind::Fused:
            return format("{}+{}.{}{}", name, infoOf(step.outer).name, nameOf(step.type), operands(step));
        case Step::Kind::Fetch: return format("get{} + {}", operands(step), step.detail);
        case Step::Kind::Open: return format("open q{}", step.detail);
        case Step::Kind::Next: return format("next q{}", step.detail);
        case Step::Kind::Gather:
            return format("gather {}{}", program_.fieldName(step.target, step.detail), operands(step));
        case Step::Kind::Host: return format("host {}{}", hostFunctions()[step.target].name, operands(step));
        case Step::Kind::Split: return format("unless{} park until {}", operands(step), step.target);
        case Step::Kind::Leave: return format("park until {}", step.target);
        case Step::Kind::Repeat: return format("repeat {}", step.target);
        default: return "join";
        }
    }

    const Kernel& kernel_;
    const Program& program_;
    const TextPool& texts_;
    std::vector<std::size_t> offsets_;
};

} // namespace

std::string listKernel(const Kernel& kernel, const Program& program, const TextPool& texts) {
    return KernelLister(kernel, program, texts).list();
}

} // namespace rondo::drift
