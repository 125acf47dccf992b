#include "format/scid/record.h"

#include "base/utf8.h"

pt_text pt_scid_decode_text(pt_reader *reader, pt_text text)
{
    if (pt_utf8_valid(text))
        return text;
    pt_game *game = &reader->game;
    pt_scid_encoding encoding = pt_scid_context_of(reader)->encoding;
    pt_error error;
    pt_buffer converted = {0};
    pt_status status = pt_scid_convert(&encoding, text, '\0', &converted, &error);
    game->failed |= status == PT_ERR_MEMORY;
    if (*error.message)
        pt_game_report(game, status == PT_OK ? PT_UNSURE_ENCODING : PT_DAMAGED_GAME, game->text,
                       "%s", error.message);
    text = converted.size ? pt_game_copy_text(game, pt_buffer_text(&converted)) : PT_TEXT("");
    pt_buffer_free(&converted);
    return text;
}

bool pt_scid_take_string(pt_text *bytes, pt_text *string)
{
    const char *end = memchr(bytes->data, '\0', bytes->size);
    if (!end)
        return false;
    *string = pt_text_between(bytes->data, end);
    *bytes = pt_text_after(*bytes, string->size + 1);
    return true;
}

void pt_scid_report_damage(pt_reader *reader, const char *cause)
{
    pt_game *game = &reader->game;
    pt_game_report(game, PT_DAMAGED_GAME, game->text, "game %ju of the database is damaged: %s",
                   (uintmax_t)game->id, cause);
}
