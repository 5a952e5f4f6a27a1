#include <rondo/core/assert.hpp>
#include <rondo/render/scene.hpp>

namespace rondo::render {

SceneNode::~SceneNode() {
    detach();
    for (SceneNode* child : children_) child->parent_ = nullptr;
}

void SceneNode::addChild(SceneNode& child) {
    for (const SceneNode* ancestor = this; ancestor; ancestor = ancestor->parent_) RONDO_CHECK(ancestor != &child);
    child.detach();
    child.parent_ = this;
    children_.push_back(&child);
}

void SceneNode::detach() {
    if (parent_) std::erase(parent_->children_, this);
    parent_ = nullptr;
}

Affine SceneNode::worldMatrix() const {
    Affine world = matrix();
    for (const SceneNode* ancestor = parent_; ancestor; ancestor = ancestor->parent_)
        world = ancestor->matrix() * world;
    return world;
}

} // namespace rondo::render
