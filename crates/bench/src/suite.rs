//! The built-in benchmarks: the project in examples/suite, which is measured as a user's project is.

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use tempfile::TempDir;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../examples/suite");

/// Each key, as TornadoVM's benchmarks spell it, with its kernel.
pub static KERNELS: [(&str, &str); 15] = [
    ("mxm", "suite.MatrixProduct.multiply"),
    ("mxmfp16", "suite.HalfMatrixProduct.multiply"),
    ("mxv", "suite.MatrixVector.multiply"),
    ("mt", "suite.Transpose.transpose"),
    ("dft", "suite.Fourier.transform"),
    ("montecarlo", "suite.MonteCarlo.throwDarts"),
    ("mandelbrot", "suite.Fractals.mandelbrot"),
    ("nbody", "suite.NBody.advance"),
    ("juliaset", "suite.Fractals.julia"),
    ("blackscholes", "suite.BlackScholes.price"),
    ("saxpy", "suite.Saxpy.saxpy"),
    ("rmsnorm", "suite.RmsNorm.normalise"),
    ("softmax", "suite.Softmax.softmax"),
    ("silu", "suite.Silu.activate"),
    ("blurfilter", "suite.Blur.blur"),
];

/// Writes the project into a folder that lasts as long as the result.
pub fn unpack() -> Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("stormglass-suite-").tempdir();
    folder.and_then(|folder| FILES.extract(folder.path()).map(|()| folder)).context("cannot unpack the built-in suite")
}
