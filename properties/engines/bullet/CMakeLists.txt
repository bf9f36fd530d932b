tickcheck_rigid_body_engine(tickcheck_engine_bullet HEADER btBulletDynamicsCommon.h FOLDER bullet
                            LIBRARIES BulletDynamics BulletCollision LinearMath)
