#include "select/pgn_list.h"

#include "format/pgn/pgn.h"

bool pt_is_pgn_list(pt_text text)
{
    for (pt_text line; pt_text_split(&text, '\n', &line);) {
        line = pt_text_trim(line);
        if (pt_text_take(&line, "[") && pt_tag_name_is_valid(pt_text_word(&line)) &&
            pt_text_starts(pt_text_trim(line), "\""))
            return true;
    }
    return false;
}

static pt_status fail_broken_game(const char *path, const pt_game *game, pt_error *error)
{
    size_t i = 0;
    while (!pt_code_is_error(game->diagnostics[i].code))
        i++;
    return pt_fail(error, PT_ERR_SYNTAX, "%s:%ju: %.*s", path, (uintmax_t)game->line,
                   PT_TEXT_ARG(game->diagnostics[i].message));
}

pt_status pt_pgn_list_read(const char *path, pt_text text, pt_pgn_list_visitor visitor,
                           pt_error *error)
{
    pt_read_options strict = visitor.options ? *visitor.options : (pt_read_options){0};
    strict.keep_broken = false;
    pt_reader reader = {.options = &strict};
    pt_batch batch = {.format = &pt_format_pgn, .file = path, .is_first = true, .is_last = true};
    pt_buffer_add_text(&batch.bytes, text);
    pt_status status =
        !batch.bytes.failed && pt_batch_split(&batch) ? PT_OK : pt_fail_memory(error);
    for (size_t i = 0; status == PT_OK && i < batch.record_count; i++) {
        if (batch.records[i].is_stray)
            continue;
        pt_reader_open(&reader, &batch, i, 1);
        bool is_valid = pt_reader_need(&reader, visitor.needs);
        if (pt_reader_failed(&reader))
            status = pt_fail_memory(error);
        else if (is_valid)
            status = visitor.visit(visitor.context, &reader.game, error);
        else
            status = fail_broken_game(path, &reader.game, error);
    }
    pt_reader_free(&reader);
    pt_batch_free(&batch);
    return status;
}
