lockscope_add_suite(interop)
add_dependencies(interop-tests lockscope-cli)

# The longest two start first.
set_tests_properties(interop/TraceTest interop/LibrariesTest PROPERTIES COST 100)
