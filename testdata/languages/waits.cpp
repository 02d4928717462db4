// Makes the timed waits of the C++ library, and names each that ends before its deadline. One that
// never ends makes this too slow.
#include <condition_variable>
#include <cstdio>
#include <future>
#include <semaphore>
#include <thread>

using namespace std::chrono;

template <class Clock, class Wait> static void check(const char *name, Wait wait)
{
    const auto end = Clock::now() + 5ms;
    wait(end);
    if (Clock::now() < end)
        std::puts(name);
}

template <class Clock> static void wait_by()
{
    std::promise<int> promise;
    const auto future = promise.get_future();
    std::binary_semaphore semaphore(0);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    check<Clock>("future", [&](auto end) { future.wait_until(end); });
    check<Clock>("future, for a while", [&](auto) { future.wait_for(5ms); });
    check<Clock>("semaphore", [&](auto end) { (void)semaphore.try_acquire_until(end); });
    check<Clock>("condition", [&](auto end) { std::condition_variable().wait_until(lock, end); });
    check<Clock>("sleep", [&](auto end) { std::this_thread::sleep_until(end); });
}

int main()
{
    wait_by<steady_clock>();
    wait_by<system_clock>();
    std::puts("done");
}
