# The physics module.
