//! Round trips: values go to a device, a kernel changes each field by name, and they come back.

mod answers;
mod plan;
mod run;
mod source;
mod support;
mod values;

use skc_codegen::__private as codegen;
use skc_codegen::{Error, Header};

use self::answers::Questionnaire;
use self::plan::Plan;
use self::support::Support;
use crate::runner::{Profile, Runner, Texts};
use crate::{Check, Report};

/// Checks every type and constant of a header on the runner's device, with one program.
pub fn verify<R: Runner>(runner: &mut R, header: &Header) -> Result<Report, R::Error> {
    let profile = runner.profile();
    let (plan, questionnaire, texts) = prepare(&profile, header)?;
    runner.build(&texts)?;

    let mut report = Report::new(header.name(), &profile.name, &Check::OF_TYPES);
    run::all(runner, &profile, &plan, &questionnaire, &mut report)?;
    Ok(report)
}

/// What [`verify`] would build for such a device.
pub fn texts(profile: &Profile, header: &Header) -> Result<Texts, Error> {
    prepare(profile, header).map(|(.., texts)| texts)
}

fn prepare(profile: &Profile, header: &Header) -> Result<(Plan, Questionnaire, Texts), Error> {
    let model = codegen::model(header)?;
    let mut support = Support::new(profile);
    let plan = Plan::new(&model, codegen::exports(header), &mut support);
    let questionnaire = Questionnaire::new(&model, &plan, &mut support);
    let texts = Texts {
        header: codegen::render_unrecorded(header, &model),
        answers: source::type_names(&model, &plan) + &questionnaire.kernel(),
        trips: source::trips(&model, &plan),
        kernels: source::kernels(&plan),
        align: plan.buffer_align,
    };
    Ok((plan, questionnaire, texts))
}
