// Prints, in whole seconds, each clock that a program may seed from, and its process id. It also
// waits for deadlines on those clocks, which must not take long.
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <ctime>
#include <sys/time.h>
#include <unistd.h>

template <class Clock> static long seconds_after_waiting()
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable().wait_until(lock, Clock::now() + std::chrono::milliseconds(1));
    return Clock::now().time_since_epoch() / std::chrono::seconds(1);
}

int main()
{
    timeval day;
    timespec calendar, monotonic;
    gettimeofday(&day, nullptr);
    clock_gettime(CLOCK_REALTIME, &calendar);
    clock_gettime(CLOCK_MONOTONIC, &monotonic);
    std::printf("%ld %ld %ld %ld %ld %ld %d\n", std::time(nullptr), day.tv_sec, calendar.tv_sec,
                monotonic.tv_sec, seconds_after_waiting<std::chrono::system_clock>(),
                seconds_after_waiting<std::chrono::steady_clock>(), getpid());
}
