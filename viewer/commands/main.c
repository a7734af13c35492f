// juliaview: reads the command line and runs the command that it names.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "viewer/commands/options.h"
#include "viewer/commands/usage.h"
#include "viewer/terminal/report.h"
#include "viewer/terminal/terminal.h"

static int run(const Invocation *invocation) {
    if (invocation->help)
        usage_print(invocation->command);
    else if (invocation->version)
        puts("juliaview " JV_VERSION);
    else
        return invocation->command->run(&invocation->request);
    return JV_OK;
}

int main(int argc, char **argv) {
    platform_prepare_streams();
    Invocation invocation;
    JvError error;
    int status =
        options_parse(&invocation, argc, argv, &error) ? run(&invocation) : report_error(&error);
    options_close(&invocation);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == JV_OK) {
        report("cannot write to standard output: %s", strerror(errno));
        return JV_FAILED;
    }
    return status;
}
