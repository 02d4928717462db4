/* The rules of the split. They use nothing that could differ between machines. */
#include "model/shard.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

bool shard_parse(const char *text, struct shard *shard)
{
    const char *slash = strchr(text, '/');
    AUTO_FREE char *before = slash ? xstrndup(text, (size_t)(slash - text)) : NULL;
    int64_t number;
    int64_t count;
    if (!before || !text_to_integer(before, &number) || !text_to_integer(slash + 1, &count) ||
        number < 1 || number > count || count > SHARD_MOST)
        return false;
    *shard = (struct shard){(size_t)number, (size_t)count};
    return true;
}

void shard_take_run(struct shard shard, size_t total, size_t *first, size_t *end)
{
    *first = (size_t)((uint64_t)total * (shard.number - 1) / shard.count);
    *end = (size_t)((uint64_t)total * shard.number / shard.count);
}

bool shard_is_dealt(struct shard shard, const char *series, size_t index)
{
    if (shard.count == 0)
        return true;
    uint32_t start = 0;
    for (; *series; series++)
        start = start * 31 + (unsigned char)*series;
    return ((uint64_t)start + index) % shard.count == shard.number - 1;
}
