# The pages that belong to no one tool. A tool's page is listed with the tool.
