#include "common/paper_output.h"

void cli_paper_output_start(cli_paper_output *output, cli_run *run, bool is_book)
{
    bool is_pdf = run->output && pt_has_suffix(pt_text_of(run->output), ".pdf");
    output->run = run;
    output->is_book = is_book;
    output->sheet.pdf_name = is_pdf ? run->output : NULL;
    if (!is_book || !cli_ok(run))
        return;
    if (is_pdf)
        cli_check(run, pt_fail(&run->error, PT_ERR_USAGE,
                               "--to latex writes a .tex file; run pdflatex on that to get a PDF"));
    else if (cli_check(run,
                       pt_latex_book_start(&output->book, output->sheet.title, output->sheet.paper,
                                           (size_t)run->memory, &output->text, &run->error)))
        cli_write_buffer(run, &output->text);
}

pt_status cli_paper_output_put(cli_paper_output *output, pt_text records, pt_error *error)
{
    if (!output->is_book)
        return pt_worksheet_add(&output->sheet, records, error);
    pt_status status = pt_latex_book_add(&output->book, records, &output->text, error);
    if (status == PT_OK && output->text.failed)
        status = pt_fail_memory(error);
    if (status == PT_OK)
        status = cli_write(output->run, pt_buffer_text(&output->text), error);
    output->text.size = 0;
    return status;
}

static pt_status end_worksheet(cli_paper_output *output, pt_error *error)
{
    const uint64_t left_out = output->sheet.left_out;
    const char *advice = "choose positions with --ply, or with partie grep --cut";
    if (left_out && !output->sheet.count)
        return pt_fail(error, PT_ERR_USAGE, "no game has a position for the worksheet; %s", advice);
    if (left_out)
        cli_note("%ju game%s gave no position for the worksheet; %s", (uintmax_t)left_out,
                 pt_plural(left_out), advice);
    return pt_worksheet_write(&output->sheet, &output->text, error);
}

void cli_paper_output_end(cli_paper_output *output)
{
    cli_run *run = output->run;
    if (run && cli_ok(run) &&
        cli_check(run, output->is_book
                           ? pt_latex_book_end(&output->book, &output->text, &run->error)
                           : end_worksheet(output, &run->error)))
        cli_write_buffer(run, &output->text);
    pt_worksheet_free(&output->sheet);
    pt_latex_book_free(&output->book);
    pt_buffer_free(&output->text);
}
