//! The names that broke a kernel shaped like TornadoVM's, when built with NVIDIA's OpenCL driver and with PoCL 3.1.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clash {
    Everywhere,
    OnNvidia,
    OnPocl,
}

/// These break the name of a task and of a parameter.
const KEYWORDS: &str = "constant extern inline register restrict signed sizeof struct typedef union unsigned bool \
    generic read_only write_only read_write __constant __generic __read_only vec_step _Bool _Complex uchar ulong \
    image1d_t image2d_t image3d_t image2d_array_t image1d_buffer_t image1d_array_t image2d_depth_t M_PI M_E M_PI_F \
    M_PI_2 M_SQRT2 M_LN2 MAXFLOAT HUGE_VAL HUGE_VALF INFINITY NAN NULL FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_EPSILON \
    INT_MAX INT_MIN UINT_MAX LONG_MAX CHAR_BIT CHAR_MAX SHRT_MAX UCHAR_MAX CLK_LOCAL_MEM_FENCE FP_ILOGB0 get_global_id";

const NVIDIA_KEYWORDS: &str = "asm typeof";

/// TornadoVM itself refuses a task with one of these names, and renames a parameter.
const TOKENS: &str = "kernel __kernel global __global local __local private __private half dot uniform pipe auto \
    cross distance normalize complex channel printf atomic_add atomic_sub atomic_xchg atomic_inc atomic_dec \
    atomic_min atomic_max atomic_and atomic_or atomic_xor atomic_cmpxchg read_pipe write_pipe enqueue_kernel \
    enqueue_marker retain_event release_event";

/// A parameter may hide these, but a task cannot redeclare them.
const DECLARED: &str = "main ushort uint size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t cl_mem_fence_flags \
    atomic_int memory_order convert_float4 half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 \
    half_log10 half_recip half_rsqrt half_sin half_sqrt half_tan read_mem_fence write_mem_fence";

const NVIDIA_DECLARED: &str = "barrier half2 half4 bool2 queue_t clk_event_t ndrange_t get_global_size get_group_id \
    get_local_id get_local_size get_num_groups get_work_dim get_fence";

const POCL_BUILT_INS: &str = "abs abs_diff acos acosh acospi add_sat all any as_float as_int asin asinh asinpi atan \
    atan2 atan2pi atanh atanpi atom_add atomic_load bitselect cbrt ceil clamp clz convert_int copysign cos cosh cospi \
    ctz degrees erf erfc exp exp10 exp2 expm1 fabs fast_distance fast_length fast_normalize fdim floor fma fmax fmin \
    fmod fract frexp hadd hypot ilogb isequal isfinite isgreater isinf isless isnan isnormal ldexp length lgamma log \
    log10 log1p log2 logb mad mad24 mad_hi mad_sat max maxmag mem_fence min minmag mix modf mul24 mul_hi nan \
    native_cos native_divide native_exp native_log native_recip native_rsqrt native_sin native_sqrt native_tan \
    nextafter popcount pow pown powr prefetch radians remainder remquo rhadd rint rootn rotate round rsqrt select \
    shuffle shuffle2 sign signbit sin sincos sinh sinpi smoothstep sqrt step sub_sat tan tanh tanpi tgamma trunc \
    upsample vload4 vload_half vstore4 work_group_barrier";

/// With whether each also breaks a parameter.
static NAMES: LazyLock<FxHashMap<&str, (Clash, bool)>> = LazyLock::new(|| {
    let lists = [
        (KEYWORDS, Clash::Everywhere, true),
        (NVIDIA_KEYWORDS, Clash::OnNvidia, true),
        (TOKENS, Clash::Everywhere, false),
        (DECLARED, Clash::Everywhere, false),
        (NVIDIA_DECLARED, Clash::OnNvidia, false),
        (POCL_BUILT_INS, Clash::OnPocl, false),
    ];
    lists
        .into_iter()
        .flat_map(|(list, clash, both)| list.split_whitespace().map(move |name| (name, (clash, both))))
        .collect()
});

pub(super) fn task_clash(name: &str) -> Option<Clash> {
    let (element, lanes) = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    let is_vector = matches!(lanes, "2" | "3" | "4" | "8" | "16")
        && matches!(
            element,
            "char" | "uchar" | "short" | "ushort" | "int" | "uint" | "long" | "ulong" | "float" | "double"
        );
    NAMES.get(name).map(|&(clash, _)| clash).or(is_vector.then_some(Clash::Everywhere))
}

pub(super) fn parameter_clash(name: &str) -> Option<Clash> {
    NAMES.get(name).filter(|(_, breaks_parameter)| *breaks_parameter).map(|&(clash, _)| clash)
}
