//! Union-find, for putting cells into groups.

/// Members are numbered from 0 as they are added.
pub type Member = u32;

/// Groups of members, each kept as a tree. The vector holds the parent of each member. The root of
/// a group is its lowest member, and is its own parent.
#[derive(Default)]
pub struct DisjointSets(Vec<Member>);

impl DisjointSets {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a member in a group of its own.
    pub fn add(&mut self) -> Member {
        let member = self.0.len() as Member;
        self.0.push(member);
        member
    }

    /// Returns the root of the member's group. Members on the way are linked to their grandparents,
    /// which shortens later searches.
    pub fn root(&mut self, mut member: Member) -> Member {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: Member, b: Member) {
        let a = self.root(a);
        let b = self.root(b);
        self.0[a.max(b) as usize] = a.min(b);
    }

    pub fn are_together(&mut self, members: impl Iterator<Item = Member>) -> bool {
        let mut roots = members.map(|member| self.root(member));
        roots.next().is_none_or(|first| roots.all(|root| root == first))
    }
}
