/* The methods for walks whose moves can be undone. One move is then a symmetric matrix A under a
 * suitable inner product, and polynomials in A get far in few sweeps. */
#ifndef KW_SPECTRAL_SPECTRAL_H
#define KW_SPECTRAL_SPECTRAL_H

#include "run/run.h"

kw_estimator kw_spectral_estimate, kw_decay_estimate, kw_gradients_estimate;
kw_runner kw_spectral_run, kw_decay_run, kw_gradients_run;

#endif
