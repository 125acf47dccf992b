#include "io/text_store.h"

#include <sched.h>
#include <stdlib.h>

#include "base/cpu.h"
#include "base/huge_pages.h"
#include "base/utf8.h"

/* What is known of a page. */
enum {
    PAGE_IS_PLAIN = 1,
    PAGE_OPENS_BRACE = 2, /* it has a { */
    PAGE_CLOSES_BRACE = 4 /* and a } after the last one */
};

/* A loan lasts only for one memcpy, so it is not worth sleeping for. */
static void wait_for_loans(const pt_text_store *store)
{
    while (atomic_load(&store->loans))
        (void)sched_yield();
}

bool pt_text_store_reset(pt_text_store *store, size_t size)
{
    wait_for_loans(store);
    if (size < store->capacity)
        return true;
    /* Untouched memory costs nothing, and the spare room lets a larger text use the same pages. */
    size_t capacity = (size + size / 2) / PT_HUGE_PAGE * PT_HUGE_PAGE + PT_HUGE_PAGE;
    pt_text_store_free(store);
    store->bytes = aligned_alloc(PT_HUGE_PAGE, capacity);
    store->pages = malloc(capacity / PT_STORE_PAGE);
    store->capacity = store->bytes && store->pages ? capacity : 0;
    /* Small pages cost about as much to map and unmap as their text does to decompress. */
    if (store->capacity > PT_HUGE_PAGE)
        pt_prefer_huge_pages(store->bytes, capacity);
    return store->capacity > 0;
}

void pt_text_store_free(pt_text_store *store)
{
    wait_for_loans(store);
    free(store->bytes);
    free(store->pages);
}

/* As pt_plain_ascii_prefix, in steps of 1 KiB. Every byte of input passes through here, so it makes
 * both tests in one pass of SIMD instructions. */
PT_FOR_AVX2 static size_t plain_ascii_steps(pt_text text)
{
    enum {
        STEP = 1024
    };
    size_t size = 0;
    for (; text.size - size >= STEP; size += STEP) {
        int8_t least = 1;
#pragma GCC unroll 8
        for (size_t i = 0; i < STEP; i++) {
            int8_t byte = (int8_t)text.data[size + i];
            if (byte < least)
                least = byte;
        }
        if (least < 1)
            break;
    }
    return size;
}

size_t pt_plain_ascii_prefix(pt_text text, bool has_avx2)
{
    size_t size = has_avx2 ? plain_ascii_steps(text) : 0;
    size_t ascii = pt_ascii_prefix(pt_text_after(text, size));
    const char *nul = memchr(text.data + size, '\0', ascii);
    return nul ? (size_t)(nul - text.data) : size + ascii;
}

static uint8_t braces_of(pt_text page)
{
    const char *open = memrchr(page.data, '{', page.size);
    if (!open)
        return 0;
    bool is_closed = memchr(open, '}', (size_t)(page.data + page.size - open)) != NULL;
    return PAGE_OPENS_BRACE | (is_closed ? PAGE_CLOSES_BRACE : 0);
}

void pt_stored_text_check(const pt_stored_text *text)
{
    const char *bytes = text->store->bytes;
    bool has_avx2 = pt_cpu_level() >= PT_CPU_AVX2;
    size_t checked = text->start;
    for (size_t start = text->start; start < text->end; start += PT_STORE_PAGE) {
        pt_text page = {bytes + start, PT_MIN(text->end - start, (size_t)PT_STORE_PAGE)};
        /* A character belongs to the page in which it starts. */
        size_t end = start + page.size;
        for (int i = 0; i < 3 && end < text->end && (bytes[end] & 0xc0) == 0x80; i++)
            end++;
        pt_text rest = {bytes + checked, end - checked};
        rest = pt_text_after(rest, pt_plain_ascii_prefix(rest, has_avx2));
        bool is_plain = pt_utf8_valid(rest) && !memchr(rest.data, '\0', rest.size);
        text->store->pages[start / PT_STORE_PAGE] =
            (uint8_t)(braces_of(page) | (is_plain ? PAGE_IS_PLAIN : 0));
        checked = is_plain ? end : start + page.size;
    }
}

size_t pt_stored_text_read(pt_stored_text *text, char *to, size_t size)
{
    size = PT_MIN(size, text->end - text->at);
    if (size)
        memcpy(to, text->store->bytes + text->at, size);
    text->at += size;
    return size;
}

bool pt_stored_text_lend(const pt_stored_text *text, size_t back, size_t size, pt_loan *loan)
{
    size_t start = text->at - back;
    if (back > text->at - text->start || size > text->end - start)
        return false;
    for (size_t page = start / PT_STORE_PAGE; page * PT_STORE_PAGE < start + size; page++)
        if (!(text->store->pages[page] & PAGE_IS_PLAIN))
            return false;
    atomic_fetch_add(&text->store->loans, 1);
    *loan = (pt_loan){text->store, {text->store->bytes + start, size}};
    return true;
}

bool pt_loan_closes_braces(const pt_loan *loan, size_t *offset)
{
    size_t start = (size_t)(loan->text.data - loan->store->bytes);
    size_t page = (start + *offset) / PT_STORE_PAGE;
    *offset = page * PT_STORE_PAGE - start;
    while (page-- > start / PT_STORE_PAGE)
        if (loan->store->pages[page] & PAGE_OPENS_BRACE)
            return loan->store->pages[page] & PAGE_CLOSES_BRACE;
    return true;
}

void pt_loan_return(pt_loan *loan)
{
    if (loan->store)
        atomic_fetch_sub(&loan->store->loans, 1);
    loan->store = NULL;
}
