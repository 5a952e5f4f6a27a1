// What every test includes.
#pragma once

#include <rondo/core/source.hpp>

#include <gtest/gtest.h>

namespace rondo::test {

template <class T>
testing::AssertionResult succeeded(const Result<T>& result) {
    if (result) return testing::AssertionSuccess();
    return testing::AssertionFailure() << formatError(result.error());
}

/// "code file:line:column" of a failed result, or "ok".
template <class T>
std::string outcome(const Result<T>& result) {
    if (result) return "ok";
    const Error& error = result.error();
    if (error.where.line == 0) return error.code;
    return error.code + " " + error.where.file + ":" + std::to_string(error.where.line) + ":" +
           std::to_string(error.where.column);
}

/// The absolute path of a file in the repository.
std::string sourcePath(std::string_view path);
/// The absolute path of a program that the build made.
std::string programPath(std::string_view name);
std::string readFile(const std::string& path);

/// How many times `operator new` has been called so far.
std::size_t allocationCount();

/// A new, empty folder, removed with everything in it.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::string& path() const { return path_; }
    /// Creates the file and its folders, and returns its absolute path.
    std::string write(std::string_view name, std::string_view bytes);

private:
    std::string path_;
};

struct ProcessResult {
    int status = 0; ///< The exit status, or 128 plus the signal that killed it.
    std::string out, err;
};

struct ProcessOptions {
    std::string directory;
    std::vector<std::string> environment; ///< "NAME=value" sets a variable, and "NAME" removes one.
};

/// Runs a program, without a shell, and waits for it.
ProcessResult runProcess(std::vector<std::string> command, ProcessOptions options = {});

} // namespace rondo::test

#define EXPECT_OK(result) EXPECT_TRUE(::rondo::test::succeeded(result))
#define ASSERT_OK(result) ASSERT_TRUE(::rondo::test::succeeded(result))
