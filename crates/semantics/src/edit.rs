//! Brings the model up to date with an edited file, and drops only what depended on the parts that changed.
//!
//! An edit to bodies, methods or fields leaves every class, and every other member, with its id and its spans. An edit
//! to imports or to the header of a class may change what any type name in the file means. It retires the file's
//! classes, and those of the files that looked one of them up.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use stormglass_syntax::{SourceFile, ast};

use crate::classes::unit;
use crate::memo::{Fact, Facts, hash};
use crate::previous::Previous;
use crate::program::Model;
use crate::symbols::Members;
use crate::{ClassId, Edit, File, FileId, MethodId, Program};

/// Each class's new declaration, by the address of its old one.
type Successors = FxHashMap<*const ast::TypeDecl, Arc<ast::TypeDecl>>;

impl Program {
    /// Adds a file, or replaces the one with the same path.
    pub fn set_file(&mut self, mut file: File) {
        let old = self.sources.remove(&file.path).map(|(_, old)| old);
        if let Some(old) = &old {
            file.source.reuse(&old.source);
        }
        let id = self.sources.insert(file);
        let mut facts = Facts::default();
        let texts = old.as_ref().and_then(|old| self.update_members(id, old, &mut facts));
        if texts.is_none() {
            let files = old.iter().chain([self.sources.get(id)]);
            let names = files.flat_map(|it| it.source.type_names()).map(|name| hash(name)).collect();
            self.retire(id, names, &mut facts);
        }
        let texts = texts.as_ref().map(|texts| texts.iter().map(String::as_str).collect());
        self.forget(Edit { file: id, texts, facts });
    }

    pub fn remove_file(&mut self, path: &str) {
        if let Some((id, old)) = self.sources.remove(path) {
            let mut facts = Facts::default();
            self.retire(id, old.source.type_names().iter().map(|name| hash(name)).collect(), &mut facts);
            self.forget(Edit { file: id, texts: None, facts });
        }
    }

    /// Drops all that was worked out. Each edit looks through that, so this is cheaper before many edits.
    pub fn forget_all(&mut self) {
        self.model = Model::default();
    }

    fn forget(&mut self, mut edit: Edit<'_>) {
        let model = &mut self.model;
        // Ids are never used twice, so a long session starts afresh once most of them are dead.
        if model.dead_ids > 1000 && model.dead_ids > (model.classes.len() + model.methods.len()) / 2 {
            self.model = Model::default();
            return;
        }
        edit.facts.extend([Fact::Text(edit.file), Fact::AllText]);
        // Constants are inlined into other constants and into code.
        let mut known = 0;
        while known < edit.facts.len() {
            known = edit.facts.len();
            let dropped = [model.constants.forget(&edit), model.functions.forget(&edit)].concat();
            edit.facts.extend(dropped.into_iter().map(Fact::Code));
        }
        model.marked.forget(&edit);
        model.candidates.forget(&edit);
        model.kernels.take();
        model.derived.as_mut().iter_mut().for_each(|derived| derived.edited(&edit));
    }

    /// Gives the texts of what changed, or does nothing and gives `None` if more than members did.
    fn update_members(&mut self, id: FileId, old: &File, facts: &mut Facts) -> Option<Vec<String>> {
        let (new, classes) = (self.sources.get(id), self.model.file_symbols.get_mut().get(&id).cloned());
        if new.imports_api != old.imports_api {
            return None;
        }
        let (old, new) = (&old.source, &new.source);
        if new.has_outline_of(old) {
            let is_edited = |&index: &u32| old.body_text(index) != new.body_text(index);
            let edited = FxHashSet::from_iter((0..old.body_count()).filter(is_edited));
            let members = classes.iter().flatten().filter_map(|&class| self.declared_members(class));
            let methods = members.flat_map(|it| &it.methods).copied();
            facts.extend(methods.filter(|&it| self.body_of(it).is_some_and(|it| edited.contains(&it))).map(Fact::Code));
            return Some(edited.iter().flat_map(|&it| [old, new].map(|file| file.body_text(it).to_owned())).collect());
        }

        let (classes, unit) = (classes?, unit(new));
        let mut successors = Successors::default();
        if !has_same_header(old, new) || !pair(&old.outline().tree.types, &unit.outline.tree.types, &mut successors) {
            return None;
        }
        let texts = changed_texts(old, new);
        let mut outdated = Vec::new();
        for id in classes {
            let Some(class) = self.model.classes.as_mut()[id.0 as usize].class.get_mut() else { continue };
            if let Some((declaration, _)) = &class.declaration {
                class.declaration = Some((successors[&Arc::as_ptr(declaration)].clone(), unit.clone()));
            }
            outdated.extend(class.members.take().map(|members| (id, members)));
        }
        for (class, members) in outdated {
            let dead = self.redeclare(class, &members, [old, &self.sources.get(id).source], facts);
            self.model.dead_ids += dead;
        }
        Some(texts)
    }

    /// Notes how a class's members differ from those that it had, and gives the number that it has lost.
    fn redeclare(&self, class: ClassId, old: &Members, sources: [&SourceFile; 2], facts: &mut Facts) -> usize {
        // Initialisers run in the order of the source.
        let in_order = |members: &Members| {
            let mut methods = members.methods.clone();
            methods.sort_by_key(|&it| self.position(it));
            methods
        };
        let body = |method, source: &'_ SourceFile| Some(source.body_text(self.body_of(method)?).to_owned());
        let old_order = in_order(old);
        let mut old_bodies: FxHashMap<MethodId, _> = old.methods.iter().map(|&it| (it, body(it, sources[0]))).collect();

        let new = self.declare_members(class, Some(Previous::new(self, old, sources)));
        for &method in &new.methods {
            if old_bodies.remove(&method).is_some_and(|text| text != body(method, sources[1])) {
                facts.insert(Fact::Code(method));
            }
        }
        facts.extend(old_bodies.keys().map(|&lost| Fact::Code(lost)));
        for members in [old, new] {
            let fields = members.fields_by_name.keys();
            let fields = fields.filter(|&name| old.fields_by_name.get(name) != new.fields_by_name.get(name));
            let methods = members.methods_by_name.keys();
            let methods = methods.filter(|&name| old.methods_by_name.get(name) != new.methods_by_name.get(name));
            facts.extend(fields.chain(methods).map(|name| Fact::Members(class, hash(name))));
        }
        if old.fields != new.fields {
            facts.insert(Fact::Fields(class));
        }
        if old_order != in_order(new) {
            facts.insert(Fact::Methods(class));
        }
        let kept_fields = FxHashSet::from_iter(&new.fields);
        old_bodies.len() + old.fields.iter().filter(|it| !kept_fields.contains(it)).count()
    }

    /// Drops the classes of a file, and of every file that has looked up one of `names` or a class dropped since.
    fn retire(&mut self, file: FileId, mut names: Vec<u32>, facts: &mut Facts) {
        let model = &mut self.model;
        let (mut pending, mut retired) = (vec![file], FxHashSet::default());
        while let Some(file) = pending.pop() {
            facts.insert(Fact::Text(file));
            model.file_classes.get_mut().remove(&file);
            for id in model.file_symbols.get_mut().remove(&file).unwrap_or_default() {
                retired.insert(file);
                let named = &mut model.classes.as_mut()[id.0 as usize];
                names.push(hash(named.simple_name()));
                let members = named.class.take().and_then(|class| class.members.into_inner()).unwrap_or_default();
                model.dead_ids += 1 + members.methods.len();
                facts.extend(members.methods.into_iter().map(Fact::Code));
            }
            pending.extend(names.drain(..).filter_map(|name| model.type_users.get_mut().remove(&name)).flatten());
        }
        if !retired.is_empty() {
            model.source_classes.get_mut().retain(|(file, _), _| !retired.contains(file));
        }
    }

    fn declared_members(&self, class: ClassId) -> Option<&Members> {
        self.named_class(class).class.get()?.members.get()
    }
}

fn has_same_header(old: &SourceFile, new: &SourceFile) -> bool {
    fn imports(source: &SourceFile) -> impl Iterator<Item = (&str, bool, bool)> {
        source.outline().tree.imports.iter().map(|it| (it.path.as_str(), it.is_static, it.on_demand))
    }
    old.package() == new.package()
        && old.type_names() == new.type_names()
        && imports(old).eq(imports(new))
        && old.outline().tree.modules == new.outline().tree.modules
}

/// Whether the two declare the same classes, but for their methods and fields.
fn pair(old: &[Arc<ast::TypeDecl>], new: &[Arc<ast::TypeDecl>], successors: &mut Successors) -> bool {
    fn header(it: &ast::TypeDecl) -> impl PartialEq {
        let variables = it.type_parameters.iter().map(|it| (&it.name, it.bound.as_ref().map(|bound| &bound.name)));
        let supertypes = it.supertypes.iter().map(|it| &it.name);
        (it.kind, it.modifiers.flags, &it.name.text, Vec::from_iter(variables), Vec::from_iter(supertypes))
    }
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| {
            successors.insert(Arc::as_ptr(old), new.clone());
            header(old) == header(new) && pair(&old.types, &new.types, successors)
        })
}

/// The bodies and the declarations that only one of the two has.
fn changed_texts(old: &SourceFile, new: &SourceFile) -> Vec<String> {
    let [old, new] = [old, new].map(|source| {
        let bodies = (0..source.body_count()).map(|index| source.body_text(index));
        FxHashSet::from_iter(bodies.chain(source.outline_text().split([';', '{', '}'])))
    });
    old.symmetric_difference(&new).map(|&text| text.to_owned()).collect()
}
