#include "format/paper/pdf.h"

#include <stdlib.h>

#include "io/dynamic_library.h"

/* The few functions that are used are declared here. Their own headers would make every build need
 * those of GLib, GdkPixbuf and X11. Each returns a status that is 0 for success, except where it
 * says otherwise. */
typedef struct cairo cairo;
typedef struct cairo_surface cairo_surface;
typedef struct rsvg_handle rsvg_handle;
typedef struct rsvg_rectangle {
    double x, y, width, height;
} rsvg_rectangle;
typedef int cairo_writer(void *context, const unsigned char *bytes, unsigned size);

cairo_surface *cairo_pdf_surface_create_for_stream(cairo_writer *write, void *context, double width,
                                                   double height);
void cairo_surface_finish(cairo_surface *surface);
int cairo_surface_status(cairo_surface *surface);
void cairo_surface_destroy(cairo_surface *surface);
cairo *cairo_create(cairo_surface *surface);
void cairo_show_page(cairo *context);
void cairo_destroy(cairo *context);
const char *cairo_status_to_string(int status);
rsvg_handle *rsvg_handle_new_from_data(const char *bytes, size_t size, void *error);
/* Returns 0 for a failure. */
int rsvg_handle_render_document(rsvg_handle *handle, cairo *context, const rsvg_rectangle *area,
                                void *error);
void g_object_unref(void *object);

/* clang-format off */
#define PDF_FUNCTIONS(F)                                                                           \
    F(cairo_pdf_surface_create_for_stream) F(cairo_surface_finish) F(cairo_surface_status)         \
    F(cairo_surface_destroy) F(cairo_create) F(cairo_show_page) F(cairo_destroy)                   \
    F(cairo_status_to_string) F(rsvg_handle_new_from_data) F(rsvg_handle_render_document)          \
    F(g_object_unref)
/* clang-format on */

struct pt_pdf {
    struct {
        PDF_FUNCTIONS(PT_DYNAMIC_POINTER)
    } lib;
    cairo_surface *surface;
    rsvg_rectangle page;
    const char *name;
};

/* The caller finds a lack of memory in the buffer. */
static int append_bytes(void *out, const unsigned char *bytes, unsigned size)
{
    pt_buffer_add(out, bytes, size);
    return 0;
}

static pt_status surface_status(const pt_pdf *pdf, pt_error *error)
{
    int status = pdf->lib.cairo_surface_status(pdf->surface);
    if (status)
        return pt_fail(error, PT_ERR_IO, "%s: cannot make the PDF: %s", pdf->name,
                       pdf->lib.cairo_status_to_string(status));
    return PT_OK;
}

pt_status pt_pdf_new(pt_paper_size size, const char *name, pt_buffer *out, pt_pdf **pdf,
                     pt_error *error)
{
    pt_pdf made = {.page = {0, 0, size.width, size.height}, .name = name};
    /* The functions of cairo and GLib are found among the dependencies of librsvg. */
    if (pt_dynamic_load("librsvg-2.so.2", PDF_FUNCTIONS(PT_DYNAMIC_NAME), &made.lib, name, NULL) !=
        PT_OK)
        return pt_fail(error, PT_ERR_IO,
                       "%s: writing PDF needs the library librsvg, 2.46 or later (Debian: "
                       "librsvg2-2); or write HTML, and print it from a browser",
                       name);
    *pdf = malloc(sizeof **pdf);
    if (!*pdf)
        return pt_fail_memory(error);
    made.surface =
        made.lib.cairo_pdf_surface_create_for_stream(append_bytes, out, size.width, size.height);
    **pdf = made;
    return surface_status(*pdf, error);
}

pt_status pt_pdf_add_page(pt_pdf *pdf, pt_text svg, pt_error *error)
{
    rsvg_handle *drawing = pdf->lib.rsvg_handle_new_from_data(svg.data, svg.size, NULL);
    cairo *context = pdf->lib.cairo_create(pdf->surface);
    bool is_drawn =
        drawing && pdf->lib.rsvg_handle_render_document(drawing, context, &pdf->page, NULL);
    pdf->lib.cairo_show_page(context);
    pdf->lib.cairo_destroy(context);
    if (drawing)
        pdf->lib.g_object_unref(drawing);
    if (!is_drawn)
        return pt_fail(error, PT_ERR_IO, "%s: librsvg cannot draw a page", pdf->name);
    return surface_status(pdf, error);
}

pt_status pt_pdf_end(pt_pdf *pdf, pt_error *error)
{
    pdf->lib.cairo_surface_finish(pdf->surface);
    return surface_status(pdf, error);
}

void pt_pdf_free(pt_pdf *pdf)
{
    if (pdf)
        pdf->lib.cairo_surface_destroy(pdf->surface);
    free(pdf);
}
