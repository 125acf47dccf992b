#include "format/scid/record.h"

#include "base/utf8.h"
#include "io/field_decoder.h"

pt_text pt_scid_decode_text(pt_reader *reader, pt_text text)
{
    if (pt_utf8_valid(text))
        return text;
    pt_game *game = &reader->game;
    pt_field_decoder decoder = {0};
    pt_buffer converted = {0};
    pt_error error;
    /* The driver has opened the same encoding, so only memory can be lacking. */
    if (pt_field_decoder_open(&decoder, pt_scid_context_of(reader)->encoding, game->file, &error) ==
        PT_OK) {
        for (pt_text string; pt_scid_take_string(&text, &string);) {
            pt_field_decode(&decoder, string, &converted);
            pt_buffer_add_char(&converted, '\0');
        }
        pt_field_decode(&decoder, text, &converted);
    } else {
        game->failed = true;
    }
    pt_field_decoder_close(&decoder);
    game->failed |= converted.failed;
    text = converted.size ? pt_game_copy_text(game, pt_buffer_text(&converted)) : PT_TEXT("");
    pt_buffer_free(&converted);
    return text;
}

bool pt_scid_take_string(pt_text *bytes, pt_text *string)
{
    const char *end = bytes->size ? memchr(bytes->data, '\0', bytes->size) : NULL;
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
