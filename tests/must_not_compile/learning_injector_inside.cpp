// expect: plain_injector
#include <graft/transfer/injectors.hpp>

using namespace graft::transfer;
then_varied<competing<as_donor, as_child>> const never_credited{competing({}, as_donor{}, as_child{})};
