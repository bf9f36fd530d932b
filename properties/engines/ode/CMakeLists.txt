tickcheck_rigid_body_engine(tickcheck_engine_ode HEADER ode/ode.h LIBRARIES ode)
