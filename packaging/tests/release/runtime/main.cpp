#include <condition_variable>
#include <cstdio>
#include <filesystem>
#include <print>
#include <random>
#include <stdexcept>
#include <thread>

namespace {

struct Announcer {
  explicit Announcer(const char* name) : name_(name) { std::printf("%s made\n", name_); }
  ~Announcer() { std::printf("%s gone\n", name_); }
  const char* name_;
};

const Announcer global("global");

}  // namespace

int main(int /*count*/, char** words) {
  std::thread([] { thread_local const Announcer local("thread's"); }).join();
  try {
    std::printf("%d\n", std::stoi("x"));
  } catch (const std::invalid_argument&) {
    std::printf("caught %d\n", std::stoi("17"));
  }

  std::mutex mutex;
  std::unique_lock lock(mutex);
  const auto start = std::chrono::steady_clock::now();
  const std::chrono::milliseconds pause(20);
  std::condition_variable().wait_for(lock, pause, [] { return false; });
  std::printf("waited %d\n", std::chrono::steady_clock::now() - start >= pause ? 1 : 0);

  std::random_device random;
  const auto first = random();
  std::printf("random %d\n", first != random() || first != random() ? 1 : 0);
  std::printf("folder %d\n", std::filesystem::is_directory(".") && words[0] != nullptr ? 1 : 0);
}
