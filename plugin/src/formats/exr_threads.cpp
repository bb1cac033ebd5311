#include <IlmThreadPool.h>

#include <mutex>

#include "formats/exr.hpp"
#include "system/fork.hpp"
#include "system/threads.hpp"

namespace welkin::core {
namespace {

// OpenEXR's own pool, except that a forked child does each task itself, and leaves the pool alone at exit.
class ForkSafePool final : public IlmThread::ThreadPoolProvider {
 public:
  explicit ForkSafePool(int threads)
      : workers_(std::make_unique<IlmThread::ThreadPool>(static_cast<unsigned>(threads))) {}
  ~ForkSafePool() override {
    if (!starter_.is_this_one()) std::ignore = workers_.release();
  }

  [[nodiscard]] int numThreads() const override {
    return starter_.is_this_one() ? workers_->numThreads() : 0;
  }
  void setNumThreads(int count) override {
    if (starter_.is_this_one()) workers_->setNumThreads(count);
  }
  void addTask(IlmThread::Task* task) override {
    starter_.is_this_one() ? workers_->addTask(task) : no_workers_.addTask(task);
  }
  void finish() override { setNumThreads(0); }

 private:
  StartingProcess starter_;
  std::unique_ptr<IlmThread::ThreadPool> workers_;
  IlmThread::ThreadPool no_workers_{0};
};

}  // namespace

// OpenEXR has one pool for the whole process; one that a host has sized is left alone.
int exr_threads() {
  const int wanted = thread_count();
  if (wanted == 1) return 0;
  static std::once_flag once;
  std::call_once(once, [&] {
    IlmThread::ThreadPool& pool = IlmThread::ThreadPool::globalThreadPool();
    if (pool.numThreads() == 0) pool.setThreadProvider(new ForkSafePool(wanted));
  });
  return wanted;
}

}  // namespace welkin::core
