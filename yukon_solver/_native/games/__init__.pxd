# The tuned engines. Each family is compiled apart, and shares only what lies below this folder.
