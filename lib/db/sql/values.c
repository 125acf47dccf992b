#include "db/sql/values.h"

int pt_sql_result_code(pt_status status)
{
    if (status == PT_ERR_MEMORY)
        return SQLITE_NOMEM;
    return status == PT_ERR_BUSY ? SQLITE_BUSY : SQLITE_ERROR;
}

pt_text pt_sql_value_text(sqlite3_value *value)
{
    const char *text = (const char *)sqlite3_value_text(value);
    return text ? (pt_text){text, (size_t)sqlite3_value_bytes(value)} : PT_TEXT("");
}

pt_status pt_sql_load_game(pt_db *db, sqlite3_value *value, pt_needs needs, pt_game **game,
                           pt_error *error)
{
    int type = sqlite3_value_numeric_type(value);
    sqlite3_int64 id = sqlite3_value_int64(value);
    bool is_whole = type == SQLITE_INTEGER ||
                    (type == SQLITE_FLOAT && sqlite3_value_double(value) == (double)id);
    return is_whole && id > 0 ? pt_db_load(db, (uint64_t)id, needs, game, error) : PT_END;
}

void pt_sql_return_text(sqlite3_context *call, pt_text text)
{
    sqlite3_result_text64(call, text.size ? text.data : "", text.size, SQLITE_TRANSIENT,
                          SQLITE_UTF8);
}
