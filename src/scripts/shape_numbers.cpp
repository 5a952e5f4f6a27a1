#include "shape_numbers.hpp"

#include <cmath>
#include <utility>

namespace rondo::scripts {
namespace {

using namespace physics;

class Writer {
public:
    explicit Writer(std::vector<double>& numbers) : numbers_(numbers) {}

    void operator()(const Box& box) const { put(3, box.halfExtents.x, box.halfExtents.y, box.halfExtents.z); }
    void operator()(const Sphere& sphere) const { put(1, sphere.radius); }
    /// A capsule, a cylinder or a cone.
    void operator()(const auto& upright) const { put(2, upright.radius, upright.halfHeight); }
    void operator()(const ConvexHull& hull) const {
        put(3 * hull.points.size());
        for (const Vec3 point : hull.points) put(point.x, point.y, point.z);
    }
    void operator()(const TriangleMesh& mesh) const {
        put(1 + 3 * mesh.vertices.size() + mesh.indices.size(), mesh.vertices.size());
        for (const Vec3 point : mesh.vertices) put(point.x, point.y, point.z);
        for (const std::uint32_t index : mesh.indices) put(index);
    }
    void operator()(const Compound& compound) const {
        put(compound.parts.size());
        for (const Shape& part : compound.parts) appendNumbers(part, numbers_);
    }

    void put(auto... values) const { (numbers_.push_back(static_cast<double>(values)), ...); }

private:
    std::vector<double>& numbers_;
};

class Reader {
public:
    explicit Reader(std::span<const double> numbers) : rest_(numbers) {}

    Shape shape(int depth) {
        Shape shape;
        const std::size_t kind = whole(std::variant_size_v<Geometry>);
        shape.offset = point();
        shape.rotation = {next(), next(), next(), next()};
        shape.geometry = geometry(kind, whole(rest_.size()), depth);
        return shape;
    }

private:
    Geometry geometry(std::size_t kind, std::size_t count, int depth) {
        switch (kind) {
        case 0: return Box{point()};
        case 1: return Sphere{next()};
        case 2: return Capsule{next(), next()};
        case 3: return Cylinder{next(), next()};
        case 4: return Cone{next(), next()};
        case 5: return ConvexHull{points(count / 3)};
        case 6: {
            TriangleMesh mesh{points(whole(count / 3)), {}};
            for (std::size_t i = 1 + 3 * mesh.vertices.size(); i < count; i++)
                mesh.indices.push_back(static_cast<std::uint32_t>(whole(UINT32_MAX)));
            return mesh;
        }
        default: break;
        }
        Compound compound;
        while (depth <= kMaxCompoundDepth && compound.parts.size() < count && !rest_.empty())
            compound.parts.push_back(shape(depth + 1));
        return compound;
    }

    double next() {
        if (rest_.empty()) return NAN;
        return std::exchange(rest_, rest_.subspan(1)).front();
    }
    std::size_t whole(std::size_t most) {
        const double number = next();
        return number >= 0 && number < static_cast<double>(most) ? static_cast<std::size_t>(number) : most;
    }
    Vec3 point() { return {next(), next(), next()}; }
    std::vector<Vec3> points(std::size_t count) {
        std::vector<Vec3> points(count);
        for (Vec3& each : points) each = point();
        return points;
    }

    std::span<const double> rest_;
};

} // namespace

void appendNumbers(const Shape& shape, std::vector<double>& numbers) {
    const Writer writer(numbers);
    writer.put(shape.geometry.index(), shape.offset.x, shape.offset.y, shape.offset.z, shape.rotation.x,
               shape.rotation.y, shape.rotation.z, shape.rotation.w);
    std::visit(writer, shape.geometry);
}

Shape shapeFromNumbers(std::span<const double> numbers) {
    return Reader(numbers).shape(0);
}

} // namespace rondo::scripts
