/* Turns the numbers of the sites into the values of PGN tags. */
#include <time.h>

#include "format/json/schemas.h"

void pt_json_set_number_tag(const pt_json_game *json, const char *name, const pt_json_value *value,
                            const char *positive_sign)
{
    int64_t number = 0;
    if (!pt_json_integer(json->reader, value, &number))
        return;
    char digits[24];
    char *end = stpcpy(digits, number < 0 ? "-" : positive_sign);
    end = pt_write_unsigned(end, (uint64_t)(number < 0 ? -number : number));
    pt_json_set_tag(json, name,
                    pt_game_copy_text(&json->reader->game, pt_text_between(digits, end)));
}

/* Writes the two last digits of NUMBER. This is many times quicker than strftime. */
static void put_two_digits(char *to, int number)
{
    to[0] = (char)('0' + number / 10 % 10);
    to[1] = (char)('0' + number % 10);
}

pt_json_moment pt_json_read_moment(const pt_json_game *json, const pt_json_value *value,
                                   int64_t per_second)
{
    const pt_json_moment unknown = {PT_TEXT(""), PT_TEXT("")};
    int64_t number = 0;
    if (!pt_json_integer(json->reader, value, &number) || number <= 0)
        return unknown;
    time_t seconds = (time_t)(number / per_second);
    struct tm parts;
    if (!gmtime_r(&seconds, &parts) || parts.tm_year > 9999 - 1900)
        return unknown;
    char date[] = "YYYY.MM.DD";
    put_two_digits(date, 19 + parts.tm_year / 100);
    put_two_digits(date + 2, parts.tm_year);
    put_two_digits(date + 5, parts.tm_mon + 1);
    put_two_digits(date + 8, parts.tm_mday);
    char time[] = "hh:mm:ss";
    put_two_digits(time, parts.tm_hour);
    put_two_digits(time + 3, parts.tm_min);
    put_two_digits(time + 6, parts.tm_sec);
    pt_game *game = &json->reader->game;
    return (pt_json_moment){pt_game_copy_text(game, (pt_text){date, sizeof date - 1}),
                            pt_game_copy_text(game, (pt_text){time, sizeof time - 1})};
}
