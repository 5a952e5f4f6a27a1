#include <rondo/core/json.hpp>

#include <cstdio>

int main() {
    const rondo::Result<rondo::Json> json = rondo::parseJson("[1, /* two */ 2,]");
    std::puts(json ? json->dump().c_str() : json.error().message.c_str());
}
