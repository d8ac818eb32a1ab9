#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace ship {

inline std::size_t get_core_count() { return std::max(1U, std::thread::hardware_concurrency()); }

/// Calls `task` with each index below `task_count`. After an exception no further task starts, and
/// the exception is rethrown once the running ones have finished.
inline void run_indexed_tasks(std::size_t task_count, std::size_t thread_count,
                              const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next_index = 0;
  std::vector<std::future<void>> workers;
  while (workers.size() < std::min(task_count, thread_count)) {
    workers.push_back(std::async(std::launch::async, [&] {
      try {
        for (std::size_t index = next_index++; index < task_count; index = next_index++) {
          task(index);
        }
      } catch (...) {
        next_index = task_count;
        throw;
      }
    }));
  }
  for (auto& worker : workers) {
    worker.get();
  }
}

}  // namespace ship
