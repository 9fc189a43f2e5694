//! Which variables share which constraints.

use crate::engine::propagation::lists::Lists;
use crate::model::problem::Model;
use crate::model::variable::IntVar;
use search_support::StopReason;
use search_support::meter::Meter;

pub(super) struct Scopes {
    /// By constraint.
    pub variables: Lists<IntVar>,
    /// By variable.
    pub constraints: Lists<u32>,
}

impl Scopes {
    /// Constraints that `include` refuses have no variables here. The size of the lists is added to `held`, the bytes
    /// that the search holds already.
    pub fn new(
        model: &Model,
        include: impl Fn(usize) -> bool,
        held: &mut usize,
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        let included = || model.constraints.iter().enumerate().filter(|&(id, _)| include(id));
        let entries = included().map(|(_, constraint)| constraint.0.width()).sum::<usize>();
        *held +=
            entries * size_of::<(IntVar, u32)>() + (model.constraints.len() + model.domains.len()) * size_of::<u32>();
        meter.check_memory(*held)?;
        let variables = Lists::generated(model.constraints.len(), |emit| {
            included().try_for_each(|(id, constraint)| {
                constraint.variables().into_iter().for_each(|var| emit(id, var));
                meter.spend(1 + constraint.0.width() as u64 / 4)
            })
        })?;
        let constraints = Lists::generated(model.domains.len(), |emit| {
            included().try_for_each(|(id, _)| {
                variables.get(id).iter().for_each(|var| emit(var.index(), id as u32));
                meter.spend(variables.get(id).len() as u64 / 16)
            })
        })?;
        Ok(Self { variables, constraints })
    }

    /// The other variables of each constraint on `var`.
    pub fn neighbours(&self, var: IntVar) -> impl Iterator<Item = IntVar> {
        let scopes = self.constraints.get(var.index()).iter().map(|&id| self.variables.get(id as usize));
        scopes.flatten().copied().filter(move |&other| other != var)
    }
}
