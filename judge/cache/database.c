/* The SQLite file of the cache.
 *
 * It keeps a rollback journal, since a write-ahead log needs shared memory, which NFS lacks. New
 * values wait in memory and go in by the batch, so the write lock is held only briefly. Nothing is
 * synced: a killed process cannot corrupt the file, and whatever a power cut does to it is caught
 * by SQLite or by the checksum of each row. */
#include "cache/database.h"

#include <sqlite3.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/map.h"

#define COMMIT_INTERVAL_NS NS_PER_SECOND

/* A value's time of use is renewed only this often, so that most runs which read write nothing. */
#define RENEWAL_INTERVAL_NS (3600 * NS_PER_SECOND)

#define AUTO_FINALIZE __attribute__((cleanup(finalize)))

enum {
    BUSY_TIMEOUT_MS = 10000,
    ROW_OVERHEAD_BYTES = 180, /* the key, twice, and the small columns */
};

struct stored_row {
    enum stored_kind kind;
    struct digest key;
    struct buffer value;
};

struct database {
    char *path;
    cache_warner *warn;
    sqlite3 *connection; /* null once it has failed */
    sqlite3_stmt *lookup;
    bool rebuilt;
    bool unwritable;
    ARRAY(struct stored_row) pending;
    struct map pending_names; /* from row_name to the index in pending */
    int64_t committed_ns;
};

static const char schema[] = "PRAGMA auto_vacuum = FULL;"
                             "CREATE TABLE IF NOT EXISTS entries ("
                             "  kind INTEGER, key TEXT, used INTEGER, checksum INTEGER, value BLOB,"
                             "  PRIMARY KEY (kind, key))";

static void finalize(sqlite3_stmt **statement)
{
    sqlite3_finalize(*statement);
    *statement = NULL;
}

static int execute(struct database *database, const char *sql)
{
    return sqlite3_exec(database->connection, sql, NULL, NULL, NULL);
}

static int prepare(struct database *database, const char *sql, sqlite3_stmt **statement)
{
    return sqlite3_prepare_v2(database->connection, sql, -1, statement, NULL);
}

static void report(struct database *database, int status, const char *remedy)
{
    AUTO_FREE char *message =
        xasprintf("%s: %s; %s", database->path, sqlite3_errstr(status), remedy);
    if (database->warn)
        database->warn(message);
}

static void disconnect(struct database *database)
{
    finalize(&database->lookup);
    sqlite3_close_v2(database->connection);
    database->connection = NULL;
}

/* Creates the table only if it is missing, since that takes the write lock. */
static int prepare_lookup(struct database *database)
{
    static const char sql[] = "SELECT value, checksum, used FROM entries WHERE kind=? AND key=?";
    int status = execute(database, "PRAGMA synchronous = OFF");
    if (status == SQLITE_OK)
        status = prepare(database, sql, &database->lookup);
    if (status != SQLITE_ERROR)
        return status;
    status = execute(database, schema);
    return status == SQLITE_OK ? prepare(database, sql, &database->lookup) : status;
}

/* Empties the file in place and under its lock. Replacing it would leave other processes with the
 * old file and the new one's journal. */
static int rebuild(struct database *database)
{
    finalize(&database->lookup);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_RESET_DATABASE, 1, NULL);
    int status = execute(database, "VACUUM");
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_RESET_DATABASE, 0, NULL);
    return status == SQLITE_OK ? prepare_lookup(database) : status;
}

/* Deals with a failed operation, and says whether it is worth another try. */
static bool recover(struct database *database, int status, bool writing)
{
    bool corrupt = status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR;
    if (corrupt && !database->rebuilt) {
        database->rebuilt = true;
        if (rebuild(database) == SQLITE_OK) {
            report(database, SQLITE_CORRUPT, "starting it afresh");
            return true;
        }
    }
    if (!database->unwritable)
        report(database, status, "results are not being stored");
    database->unwritable = true;
    if (corrupt || !writing)
        disconnect(database);
    return false;
}

struct database *database_new(const char *path, cache_warner *warn)
{
    struct database *database = xmalloc(sizeof *database);
    *database =
        (struct database){.path = xstrdup(path), .warn = warn, .committed_ns = clock_now_ns()};
    int status = sqlite3_open_v2(path, &database->connection,
                                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL);
    if (status == SQLITE_OK) {
        sqlite3_busy_timeout(database->connection, BUSY_TIMEOUT_MS);
        status = prepare_lookup(database);
    }
    if (status != SQLITE_OK)
        recover(database, status, false);
    return database;
}

void database_free(struct database *database)
{
    if (!database)
        return;
    database_commit(database);
    disconnect(database);
    free(database->path);
    free(database);
}

static char *row_name(enum stored_kind kind, const struct digest *key)
{
    return xasprintf("%d%s", (int)kind, key->hex);
}

/* It covers the key, so a damaged index cannot pass one row off as another. */
static int64_t checksum(enum stored_kind kind, const struct digest *key, const struct buffer *value)
{
    struct hasher *hasher = hasher_new();
    hasher_add_integer(hasher, kind);
    hasher_add_text(hasher, key->hex);
    hasher_add(hasher, value->data, value->length);
    struct digest digest = hasher_finish(hasher);
    digest.hex[15] = '\0';
    return strtoll(digest.hex, NULL, 16);
}

static void bind_key(sqlite3_stmt *statement, enum stored_kind kind, const struct digest *key)
{
    sqlite3_bind_int(statement, 1, (int)kind);
    sqlite3_bind_text(statement, 2, key->hex, -1, SQLITE_STATIC);
}

bool database_find(struct database *database, enum stored_kind kind, const struct digest *key,
                   struct buffer *value)
{
    if (!database->connection)
        return false;
    AUTO_FREE char *name = row_name(kind, key);
    size_t index;
    if (map_get(&database->pending_names, name, &index)) {
        const struct buffer *pending = &database->pending.items[index].value;
        buffer_append(value, pending->data, pending->length);
        return true;
    }

    int64_t used_ns = 0;
    bind_key(database->lookup, kind, key);
    int status = sqlite3_step(database->lookup);
    if (status == SQLITE_ROW) {
        const void *bytes = sqlite3_column_blob(database->lookup, 0);
        buffer_append(value, bytes, (size_t)sqlite3_column_bytes(database->lookup, 0));
        used_ns = sqlite3_column_int64(database->lookup, 2);
        if (sqlite3_column_int64(database->lookup, 1) != checksum(kind, key, value))
            status = SQLITE_CORRUPT;
    }
    sqlite3_reset(database->lookup);
    if (status != SQLITE_ROW) {
        if (status != SQLITE_DONE)
            recover(database, status, false);
        return false;
    }
    if (used_ns < clock_epoch_ns() - RENEWAL_INTERVAL_NS)
        database_store(database, kind, key, value);
    return true;
}

void database_store(struct database *database, enum stored_kind kind, const struct digest *key,
                    const struct buffer *value)
{
    if (database->unwritable)
        return;
    AUTO_FREE char *name = row_name(kind, key);
    map_put(&database->pending_names, name, database->pending.count);
    ARRAY_PUSH(&database->pending, {.kind = kind, .key = *key});
    buffer_append(&ARRAY_LAST(&database->pending)->value, value->data, value->length);
    if (clock_now_ns() - database->committed_ns >= COMMIT_INTERVAL_NS)
        database_commit(database);
}

static int insert_pending(struct database *database)
{
    AUTO_FINALIZE sqlite3_stmt *insert = NULL;
    int status = prepare(database, "REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", &insert);
    if (status != SQLITE_OK)
        return status;
    sqlite3_bind_int64(insert, 3, clock_epoch_ns());
    ARRAY_EACH (row, &database->pending) {
        bind_key(insert, row->kind, &row->key);
        sqlite3_bind_int64(insert, 4, checksum(row->kind, &row->key, &row->value));
        sqlite3_bind_blob64(insert, 5, row->value.data, row->value.length, SQLITE_STATIC);
        status = sqlite3_step(insert);
        if (status != SQLITE_DONE)
            return status;
        sqlite3_reset(insert);
    }
    return SQLITE_OK;
}

static int write_pending(struct database *database)
{
    int status = execute(database, "BEGIN IMMEDIATE");
    if (status == SQLITE_OK)
        status = insert_pending(database);
    if (status == SQLITE_OK)
        status = execute(database, "COMMIT");
    if (status != SQLITE_OK)
        execute(database, "ROLLBACK");
    return status;
}

void database_commit(struct database *database)
{
    if (database->pending.count > 0 && !database->unwritable) {
        int status;
        do
            status = write_pending(database);
        while (status != SQLITE_OK && recover(database, status, true));
    }
    ARRAY_EACH (row, &database->pending)
        buffer_release(&row->value);
    ARRAY_RELEASE(&database->pending);
    map_release(&database->pending_names);
    database->committed_ns = clock_now_ns();
}

/* Runs SQL, which takes one integer and gives one or nothing. Returns an SQLite status. */
static int query(struct database *database, const char *sql, int64_t argument, int64_t *answer)
{
    AUTO_FINALIZE sqlite3_stmt *statement = NULL;
    int status = prepare(database, sql, &statement);
    if (status != SQLITE_OK)
        return status;
    sqlite3_bind_int64(statement, 1, argument);
    status = sqlite3_step(statement);
    if (status == SQLITE_ROW && answer)
        *answer = sqlite3_column_int64(statement, 0);
    return status == SQLITE_ROW || status == SQLITE_DONE ? SQLITE_OK : status;
}

int64_t database_count(struct database *database, enum stored_kind kind)
{
    int64_t count = 0;
    if (!database->connection)
        return 0;
    int status = query(database, "SELECT count(*) FROM entries WHERE kind = ?", kind, &count);
    if (status != SQLITE_OK)
        recover(database, status, false);
    return count;
}

static int read_generations(struct database *database, struct generations *generations)
{
    AUTO_FINALIZE sqlite3_stmt *select = NULL;
    int status = prepare(database, "SELECT used, sum(length(value) + ?) FROM entries GROUP BY used",
                         &select);
    if (status != SQLITE_OK)
        return status;
    sqlite3_bind_int(select, 1, ROW_OVERHEAD_BYTES);
    while ((status = sqlite3_step(select)) == SQLITE_ROW)
        ARRAY_PUSH(generations, {sqlite3_column_int64(select, 0), sqlite3_column_int64(select, 1)});
    return status == SQLITE_DONE ? SQLITE_OK : status;
}

void database_list_generations(struct database *database, struct generations *generations)
{
    if (!database->connection)
        return;
    int status = read_generations(database, generations);
    if (status != SQLITE_OK) {
        generations->count = 0;
        recover(database, status, false);
    }

    /* Pages are not full, so the file is larger than its rows. */
    double row_bytes = 0;
    ARRAY_EACH (generation, generations)
        row_bytes += (double)generation->bytes;
    double file_bytes = (double)file_size(database->path);
    ARRAY_EACH (generation, generations) {
        if (generation->bytes > 0)
            generation->bytes = (int64_t)((double)generation->bytes / row_bytes * file_bytes);
    }
}

bool database_evict(struct database *database, int64_t used_ns)
{
    if (database->unwritable)
        return false;
    int status = query(database, "DELETE FROM entries WHERE used <= ?", used_ns, NULL);
    return status == SQLITE_OK || recover(database, status, true);
}
