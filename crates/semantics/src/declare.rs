//! Turns declarations into symbols, one class at a time and on first use.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use smol_str::SmolStr;
use stormglass_syntax::{SourceFile, ast};

use crate::names::Scope;
use crate::sources::qualify;
use crate::symbols::{Members, Unit};
use crate::{
    Class, ClassId, Field, FieldId, FileId, Flags, Method, MethodId, MethodKind, Origin, Program, Type, TypeKind,
    library,
};

impl Program {
    /// The top-level classes of a file.
    pub fn classes_in(&self, file: FileId) -> Rc<[ClassId]> {
        if let Some(known) = self.model.file_classes.borrow().get(&file) {
            return known.clone();
        }
        let classes: Rc<[ClassId]> = self.declare_unit(&self.file(file).source, Origin::Source(file)).into();
        self.model.file_classes.borrow_mut().insert(file, classes.clone());
        classes
    }

    /// Every method of a file, initialisers and those of nested classes included.
    pub fn methods_in(&self, file: FileId) -> Vec<MethodId> {
        let mut classes = self.classes_in(file).to_vec();
        let mut next = 0;
        while let Some(&class) = classes.get(next) {
            classes.extend(self.nested_classes(class));
            next += 1;
        }
        classes.into_iter().flat_map(|class| self.methods(class)).copied().collect()
    }

    /// A top-level class of the API or the JDK, by qualified name.
    pub fn library_class(&self, name: &str) -> Option<ClassId> {
        let entry = library::find(name)?;
        Some(self.external_class(entry.name, entry.source()))
    }

    /// A class from outside the project. Without a `source`, only its name is known.
    pub(crate) fn external_class(&self, name: &str, source: Option<&SourceFile>) -> ClassId {
        if let Some(&known) = self.model.library_classes.borrow().get(name) {
            return known;
        }
        let origin = match name.split('.').next() {
            Some("java" | "javax" | "jdk" | "sun") => Origin::Jdk,
            _ if library::is_api(name) => Origin::Api,
            _ => Origin::Foreign,
        };
        let declared = source.and_then(|source| self.declare_unit(source, origin).pop());
        let class = declared.unwrap_or_else(|| self.add_class(name.to_owned(), origin, None, None));
        self.model.library_classes.borrow_mut().insert(name.to_owned(), class);
        class
    }

    fn declare_unit(&self, source: &SourceFile, origin: Origin) -> Vec<ClassId> {
        let unit = Unit { package: source.package().into(), outline: source.outline().clone() };
        let declare = |declaration: &Arc<ast::TypeDecl>| {
            let name = match (declaration.name.text.as_str(), origin) {
                // The class of a compact source file is named after the file.
                ("", Origin::Source(file)) => {
                    self.file(file).path.trim_end_matches(".java").rsplit('/').next().unwrap_or_default()
                }
                (name, _) => name,
            };
            self.add_class(qualify(&unit.package, name), origin, None, Some((declaration.clone(), unit.clone())))
        };
        unit.outline.tree.types.iter().map(declare).collect()
    }

    fn add_class(
        &self,
        name: String,
        origin: Origin,
        outer: Option<ClassId>,
        declaration: Option<(Arc<ast::TypeDecl>, Unit)>,
    ) -> ClassId {
        let (kind, mut flags) =
            declaration.as_ref().map_or_else(Default::default, |(it, _)| (it.kind, it.modifiers.flags));
        if kind != TypeKind::Class || outer.is_none_or(|outer| self.class(outer).kind == TypeKind::Interface) {
            flags |= Flags::STATIC;
        }
        if kind == TypeKind::Record {
            flags |= Flags::FINAL;
        }
        self.model.classes.push(Box::new(Class {
            simple_name: name.rsplit('.').next().unwrap_or_default().into(),
            name,
            origin,
            kind,
            flags,
            outer,
            declaration,
            supertypes: OnceCell::new(),
            nested: OnceCell::new(),
            members: OnceCell::new(),
            visible_types: Default::default(),
        }));
        ClassId(self.model.classes.len() as u32 - 1)
    }

    pub(crate) fn nested_classes(&self, id: ClassId) -> &[ClassId] {
        let class = self.class(id);
        class.nested.get_or_init(|| {
            let Some((declaration, unit)) = &class.declaration else { return Vec::new() };
            let declare = |nested: &Arc<ast::TypeDecl>| {
                let name = qualify(&class.name, &nested.name.text);
                self.add_class(name, class.origin, Some(id), Some((nested.clone(), unit.clone())))
            };
            declaration.types.iter().map(declare).collect()
        })
    }

    /// Its own fields, in source order.
    pub fn fields(&self, class: ClassId) -> &[FieldId] {
        &self.members(class).fields
    }

    /// Its own methods, constructors and initialisers.
    pub fn methods(&self, class: ClassId) -> &[MethodId] {
        &self.members(class).methods
    }

    pub(crate) fn members(&self, id: ClassId) -> &Members {
        let class = self.class(id);
        class.members.get_or_init(|| {
            let mut declarer = Declarer { program: self, id, class, members: Members::default() };
            if let Some((declaration, _)) = &class.declaration {
                declarer.declare(declaration);
            }
            declarer.members
        })
    }
}

struct Declarer<'a> {
    program: &'a Program,
    id: ClassId,
    class: &'a Class,
    members: Members,
}

impl Declarer<'_> {
    fn declare(&mut self, declaration: &ast::TypeDecl) {
        let component = |component| self.field(component, Flags::PRIVATE | Flags::FINAL, None, None);
        let components: Vec<FieldId> = declaration.components.iter().map(component).collect();
        let implied = match declaration.kind {
            TypeKind::Interface => Flags::PUBLIC | Flags::STATIC | Flags::FINAL,
            _ => Flags::empty(),
        };
        for (position, field) in declaration.fields.iter().enumerate() {
            let ordinal = (position < declaration.enum_constants).then_some(position as u32);
            self.field(field, implied, ordinal, Some(field.clone()));
        }
        let component_types: Vec<Type> = components.iter().map(|&field| self.program.field(field).ty).collect();
        for method in &declaration.methods {
            self.method(method, &component_types);
        }

        let has_constructor = match declaration.kind {
            TypeKind::Record => self.declares("new", &component_types),
            kind => kind == TypeKind::Interface || self.members.methods_by_name.contains_key("new"),
        };
        if !has_constructor {
            let constructor = self.implicit(&declaration.name, MethodKind::Constructor, Flags::PUBLIC, Type::Void);
            self.add(Method { name: "new".into(), parameters: component_types, ..constructor });
        }
        for (component, field) in declaration.components.iter().zip(components) {
            if !self.declares(&component.name.text, &[]) {
                let ty = self.program.field(field).ty;
                self.add(self.implicit(&component.name, MethodKind::Accessor(field), Flags::PUBLIC, ty));
            }
        }
    }

    fn declares(&self, name: &str, parameters: &[Type]) -> bool {
        let overloads = self.members.methods_by_name.get(name).map_or(&[][..], Vec::as_slice);
        overloads.iter().any(|&method| self.program.method(method).parameters == parameters)
    }

    fn field(
        &mut self,
        variable: &ast::Variable,
        implied: Flags,
        ordinal: Option<u32>,
        declaration: Option<Arc<ast::Variable>>,
    ) -> FieldId {
        let id = FieldId(self.program.model.fields.len() as u32);
        let ty = self.program.value_type(Scope::of_class(self.id), &variable.ty);
        let flags = variable.modifiers.flags | implied;
        let initialiser = variable.value.is_some().then(|| {
            self.add(self.implicit(
                &variable.name,
                MethodKind::FieldValue(id),
                flags & Flags::STATIC | Flags::PRIVATE,
                ty,
            ))
        });
        self.program.model.fields.push(Box::new(Field {
            class: self.id,
            name: variable.name.text.clone(),
            ty,
            flags,
            span: self.class.span(variable.name.range),
            ordinal,
            initialiser,
            declaration,
            constant: OnceCell::new(),
        }));
        self.members.fields.push(id);
        self.members.fields_by_name.insert(variable.name.text.clone(), id);
        id
    }

    fn method(&mut self, declaration: &Arc<ast::MethodDecl>, components: &[Type]) {
        let scope = Scope { class: self.id, type_parameters: &declaration.type_parameters };
        let (kind, name) = match declaration.kind {
            ast::MethodKind::Method => (MethodKind::Method, declaration.name.text.clone()),
            ast::MethodKind::Initialiser => (MethodKind::Initialiser, SmolStr::new_static("<initialiser>")),
            _ => (MethodKind::Constructor, SmolStr::new_static("new")),
        };
        let parameters = match declaration.kind {
            ast::MethodKind::CompactConstructor => components.to_vec(),
            _ => declaration.parameters.iter().map(|it| self.program.erased_type(scope, &it.ty)).collect(),
        };
        let mut flags = declaration.modifiers.flags;
        if declaration.body.is_none() && !flags.contains(Flags::NATIVE) {
            flags |= Flags::ABSTRACT;
        }
        let returned = declaration.returns.as_ref();
        let variable = returned.filter(|ty| declaration.type_parameters.iter().any(|it| it.name == ty.name));
        let returns_like = variable.and_then(|ty| {
            declaration.parameters.iter().position(|it| it.ty.name == ty.name && it.ty.dimensions == ty.dimensions)
        });
        let returns = returned.map_or(Type::Void, |ty| self.program.value_type(scope, ty));
        let plain = self.implicit(&declaration.name, kind, flags, returns);
        self.add(Method { name, parameters, returns_like, declaration: Some(declaration.clone()), ..plain });
    }

    /// A method with no parameters and no declaration of its own.
    fn implicit(&self, name: &ast::Name, kind: MethodKind, flags: Flags, returns: Type) -> Method {
        Method {
            class: self.id,
            name: name.text.clone(),
            kind,
            flags,
            parameters: Vec::new(),
            returns,
            span: self.class.span(name.range),
            returns_like: None,
            declaration: None,
        }
    }

    fn add(&mut self, method: Method) -> MethodId {
        let id = MethodId(self.program.model.methods.len() as u32);
        if !matches!(method.kind, MethodKind::FieldValue(_) | MethodKind::Initialiser) {
            self.members.methods_by_name.entry(method.name.clone()).or_default().push(id);
        }
        self.members.methods.push(id);
        self.program.model.methods.push(Box::new(method));
        id
    }
}
